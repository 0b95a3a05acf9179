// Stored answers hold only for the program that gave them. So the store keeps, for each word of the
// command that names a file, where that led through the PATH and symbolic links, and what was
// there.

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <memory>
#include <set>
#include <utility>

#include "querist/cli/learn/learn.h"
#include "querist/formats/spawn.h"
#include "querist/formats/text.h"
#include "querist/learner/session/answer_store.h"

namespace querist::cli {
namespace {

std::int64_t milliseconds_of(const timespec& time) {
  const auto span = std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  return std::chrono::duration_cast<std::chrono::milliseconds>(span).count();
}

/// Each argument and its parts, as in `--config=FILE` and `sh -c 'make -j2'`, and what a place such
/// as `{Cc}` may become.
std::set<std::string> words_in(const std::vector<std::string>& command, const Schema& features) {
  std::set<std::string> words(command.begin(), command.end());
  for (const std::string& argument : command) {
    for (std::size_t start = 0; start < argument.size();) {
      const std::size_t end =
          std::min(argument.find_first_of(" \t\n=;&|()<>'\"", start), argument.size());
      words.insert(argument.substr(start, end - start));
      start = end + 1;
    }
  }
  for (const std::string& word : std::set(words)) {
    for (const Feature& feature : features) {
      const std::size_t place = word.find("{" + feature.name + "}");
      if (place == std::string::npos) continue;
      for (const std::string& value : feature.values) {
        words.insert(std::string(word).replace(place, feature.name.size() + 2, value));
      }
    }
  }
  return words;
}

std::vector<NamedFile> files_named_in(const std::vector<std::string>& command,
                                      const Schema& features) {
  std::vector<NamedFile> files;
  for (const std::string& word : words_in(command, features)) {
    std::error_code error;
    const bool is_here = word != command.front() && std::filesystem::is_regular_file(word, error);
    const std::string path =
        std::filesystem::canonical(is_here ? word : find_executable(word), error).string();
    struct stat status{};
    if (error || stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
        path.starts_with("/proc/") || word.starts_with("/dev/")) {
      continue;
    }
    files.push_back(
        {word, path, milliseconds_of(status.st_ctim), static_cast<std::int64_t>(status.st_ino)});
  }
  return files;
}

/// A file that changed while the answers came is taken for the program's own output.
std::vector<std::string> changes_since(const StoreContents& store,
                                       const std::vector<NamedFile>& files,
                                       const std::string& program) {
  std::vector<std::string> changes;
  for (const NamedFile& file : files) {
    const auto before = std::ranges::find(store.named_files, file.word, &NamedFile::word);
    const bool is_known = before != store.named_files.end();
    // A file's own time can lag the clock by a tick, never lead it.
    const bool is_newer = file.changed_ms > store.answers.back().time_ms + 1;
    const bool is_another =
        is_known && (file.changed_ms != before->changed_ms || file.inode != before->inode) &&
        (file.word == program || file.changed_ms < store.answers.front().time_ms);
    if (is_known && before->path != file.path) {
      changes.push_back(
          fmt::format("{} has changed from {} to {}", file.word, before->path, file.path));
    } else if (is_newer || is_another) {
      changes.push_back(file.word + " has changed");
    }
  }
  return changes;
}

class NamedFileKeeper final : public SessionListener {
 public:
  NamedFileKeeper(std::shared_ptr<AnswerStore> store, std::vector<NamedFile> files,
                  bool has_changed)
      : store_(std::move(store)), files_(std::move(files)), has_changed_(has_changed) {}

  /// Not before: a run that asks nothing must not silence the warning for the next.
  void on_asking(Session& /*session*/) override {
    if (!std::exchange(is_kept_, true)) store_->set_named_files(files_);
  }

  void on_finish(Session& /*session*/, Result& result) override {
    if (!has_changed_) return;
    result.guarantee.assumes.emplace_back(
        "the program still answers as it did, though a file that its command names has changed");
  }

 private:
  std::shared_ptr<AnswerStore> store_;
  std::vector<NamedFile> files_;
  bool has_changed_;
  bool is_kept_ = false;
};

class ProgramChangeExtension final : public LearnExtension {
 public:
  void apply(SessionSetup& setup, const LearnerChoice& /*learner*/) override {
    const std::vector<std::string>& arguments = current_arguments();
    const auto dashes = std::ranges::find(arguments, "--");
    if (!setup.store || dashes == arguments.end()) return;
    const std::vector<std::string> command(dashes + 1, arguments.end());
    const StoreContents& stored = setup.store->contents();
    std::vector<NamedFile> files =
        files_named_in(command, setup.declared.empty() ? setup.schema : setup.declared);
    std::vector<std::string> changes;
    if (!stored.answers.empty()) changes = changes_since(stored, files, command.front());
    if (!changes.empty()) {
      constexpr std::size_t kNamed = 3;
      setup.announce(fmt::format(
          "Warning: since the stored answers were given, {}. If the program now answers "
          "differently, `querist recheck` finds how; or name a new store with --answers.",
          first_few(changes, kNamed)));
    }
    setup.listeners.push_back(
        std::make_shared<NamedFileKeeper>(setup.store, std::move(files), !changes.empty()));
  }
};

const Registration<LearnExtensionInfo> kProgramChangeExtension({make<ProgramChangeExtension>});

}  // namespace
}  // namespace querist::cli
