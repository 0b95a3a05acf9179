#include "querist/cli/learn/stores.h"

#include <fmt/chrono.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "querist/logic/error.h"

namespace querist::cli {
namespace {

constexpr std::string_view kStoreExtension = ".sqlite";

std::filesystem::path state_folder() {
  // The XDG specification has a relative path ignored.
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state == '/') return std::filesystem::path(state) / "querist";
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home == '\0') {
    throw InputError("neither XDG_STATE_HOME nor HOME is set, so name a store with --answers");
  }
  return std::filesystem::path(home) / ".local/state/querist";
}

}  // namespace

std::string new_store_path(const std::string& learner) {
  const std::filesystem::path folder = state_folder();
  std::error_code error;
  if (std::filesystem::create_directories(folder, error)) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  }
  if (error) {
    throw Error(fmt::format("cannot make {} for the answers: {}. Name a store with --answers",
                            folder.string(), error.message()));
  }
  for (int serial = getpid();; ++serial) {
    const auto path =
        folder / fmt::format("{:%Y%m%d-%H%M%S}-{}-{}{}", fmt::localtime(std::time(nullptr)),
                             learner, serial, kStoreExtension);
    if (!std::filesystem::exists(path, error)) return path.string();
  }
}

std::string latest_store_path() {
  std::optional<std::pair<std::filesystem::file_time_type, std::string>> latest;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(state_folder(), error)) {
    if (entry.path().extension() != kStoreExtension) continue;
    // After a crash, the last answers are in the write-ahead log beside the store.
    const std::string path = entry.path().string();
    const std::pair candidate(std::max(entry.last_write_time(error),
                                       std::filesystem::last_write_time(path + "-wal", error)),
                              path);
    if (!latest || *latest < candidate) latest = candidate;
  }
  if (!latest) {
    throw InputError(fmt::format("{} holds no answer store; name one: querist resume STORE",
                                 state_folder().string()));
  }
  return latest->second;
}

}  // namespace querist::cli
