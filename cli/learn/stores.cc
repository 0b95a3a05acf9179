#include "querist/cli/learn/stores.h"

#include <fmt/chrono.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "querist/logic/error.h"
#include "querist/logic/notation.h"
#include "querist/oracles/program/command_template.h"
#include "querist/system/folders.h"

namespace querist::cli {
namespace {

constexpr std::string_view kStoreExtension = ".sqlite";
/// A link to the last store that was named with --answers.
constexpr std::string_view kLastNamed = "last-named";

std::filesystem::path store_folder(const std::string& option = "--answers") {
  if (const auto folder = state_folder()) return *folder;
  throw InputError("neither XDG_STATE_HOME nor HOME is set, so name a store with " + option);
}

}  // namespace

std::string new_store_path(const std::string& learner, const std::string& subfolder,
                           const std::string& option) {
  const std::filesystem::path folder = store_folder(option) / subfolder;
  std::error_code error;
  for (const std::filesystem::path& each : {store_folder(), folder}) {
    if (!error && std::filesystem::create_directories(each, error)) {
      std::filesystem::permissions(each, std::filesystem::perms::owner_all, error);
    }
  }
  if (error) {
    throw Error(fmt::format("cannot make {} for the answers: {}. Name a store with {}",
                            folder.string(), error.message(), option));
  }
  for (int serial = getpid();; ++serial) {
    const auto path =
        folder / fmt::format("{:%Y%m%d-%H%M%S}-{}-{}{}", fmt::localtime(std::time(nullptr)),
                             learner, serial, kStoreExtension);
    if (!std::filesystem::exists(path, error)) return path.string();
  }
}

std::string opening_sentence(const AnswerStore& store) {
  const auto usable = std::ranges::count(store.contents().answers, false, &Answer::is_retracted);
  const std::string& warning = store.contents().warning;
  const std::string start = warning.empty() ? "" : warning + " ";
  if (usable == 0) return start + "Answers are kept in " + store.path();
  return fmt::format("{}Resuming from {}, which holds {}.", start, store.path(),
                     counted(usable, "answer"));
}

void note_named_store(const std::string& path) {
  const std::optional<std::filesystem::path> folder = state_folder();
  if (!folder) return;
  std::error_code ignored;
  if (std::filesystem::create_directories(*folder, ignored)) {
    std::filesystem::permissions(*folder, std::filesystem::perms::owner_all, ignored);
  }
  std::filesystem::remove(*folder / kLastNamed, ignored);
  std::filesystem::create_symlink(std::filesystem::absolute(path), *folder / kLastNamed, ignored);
}

std::string latest_store_path() {
  std::optional<std::pair<std::filesystem::file_time_type, std::string>> latest;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(store_folder(), error)) {
    std::string path = entry.path().string();
    if (entry.path().filename() == kLastNamed && entry.exists(error)) {
      path = std::filesystem::read_symlink(path, error).string();
    } else if (entry.path().extension() != kStoreExtension) {
      continue;
    }
    // After a crash, the last answers are in the write-ahead log beside the store.
    const std::pair candidate(std::max(std::filesystem::last_write_time(path, error),
                                       std::filesystem::last_write_time(path + "-wal", error)),
                              path);
    if (!latest || *latest < candidate) latest = candidate;
  }
  if (!latest) {
    throw InputError(fmt::format("{} holds no answer store; name one: querist resume STORE",
                                 store_folder().string()));
  }
  return latest->second;
}

std::string resume_command(const std::string& store_path) {
  return command_text(
      {"querist", "resume", store_path.starts_with('-') ? "./" + store_path : store_path});
}

}  // namespace querist::cli
