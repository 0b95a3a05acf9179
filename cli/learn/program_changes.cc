// Stored answers hold only for the program that gave them. So the store keeps, for each word of the
// command that names a file, where that led through the PATH and symbolic links, and what was
// there. Any sign of a change makes the controls try many more of the stored answers.

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <memory>
#include <utility>

#include "querist/cli/learn/changes.h"
#include "querist/cli/learn/learn.h"
#include "querist/formats/result_file.h"
#include "querist/learner/session/answer_store.h"
#include "querist/oracles/program/named_paths.h"
#include "querist/system/spawn.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

std::int64_t milliseconds_of(const timespec& time) {
  const auto span = std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  return std::chrono::duration_cast<std::chrono::milliseconds>(span).count();
}

std::vector<NamedFile> files_named_in(const std::vector<std::string>& command,
                                      const Schema& features) {
  std::vector<NamedFile> files;
  for (const std::string& word : program::words_in(command, features)) {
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
  const auto last =
      std::ranges::find(store.answers.rbegin(), store.answers.rend(), false, &Answer::is_retracted);
  if (last == store.answers.rend()) return changes;
  if (std::error_code error; !std::filesystem::equivalent(".", store.header.directory, error)) {
    return {"the folder has changed from " + store.header.directory};
  }
  for (const NamedFile& file : files) {
    const auto before = std::ranges::find(store.named_files, file.word, &NamedFile::word);
    const bool is_known = before != store.named_files.end();
    // A file's own time can lag the clock by a tick, never lead it.
    const bool is_newer = file.changed_ms > last->time_ms + 1;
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

  void on_asking(Session& /*session*/) override {
    if (!has_changed_ && !std::exchange(is_kept_, true)) store_->set_named_files(files_);
  }

  /// Not before: a run that is cut short must not clear the suspicion for the next.
  void on_finish(Session& /*session*/, Result& result) override {
    if (has_changed_ && result.status != Status::kStopped) store_->set_named_files(files_);
  }

 private:
  std::shared_ptr<AnswerStore> store_;
  std::vector<NamedFile> files_;
  bool has_changed_;
  bool is_kept_ = false;
};

class ProgramChangeExtension final : public LearnExtension {
 public:
  void declare(Options& options, const LearnerChoice& /*learner*/) override {
    options_ = &options;
    options.group("Answers");
    options.text(
        kVersionOption, "TEXT", version_,
        "Anything that changes when the oracle does; stored answers are then checked more");
  }

  void apply(SessionSetup& setup, const LearnerChoice& /*learner*/) override {
    if (!setup.store || !setup.membership || !setup.membership->description.needs_controls) return;
    const StoreContents& stored = setup.store->contents();
    // A re-check is about the present, so only one that was cut short carries on.
    if (options_->was_given(ChangesSince::kOption) && !stored.result.empty() &&
        parse_result(stored.result, setup.store->path()).status != Status::kStopped) {
      setup.stored_answers = StoredAnswers::kOutdated;
      setup.announce("That re-check had ended, so its answers are set aside and asked anew.");
    }
    std::vector<std::string> changes;
    if (std::vector<std::string> command = *options_->program_target(); !command.empty()) {
      if (const auto path = options_->given("--template")) command.push_back(*path);
      std::vector<NamedFile> files = files_named_in(command, declared_features(setup));
      changes = changes_since(stored, files, command.front());
      setup.listeners.push_back(
          std::make_shared<NamedFileKeeper>(setup.store, std::move(files), !changes.empty()));
    }
    if (version_ && !stored.answers.empty() &&
        std::ranges::count(stored.header.command, kVersionOption + ("=" + *version_)) == 0) {
      changes.emplace_back("the oracle's version has changed");
    }
    if (changes.empty() || setup.stored_answers == StoredAnswers::kOutdated) return;
    constexpr std::size_t kNamed = 3;
    changes.resize(std::min(changes.size(), kNamed));
    setup.stored_answers = StoredAnswers::kSuspect;
    setup.announce(
        fmt::format("Since the stored answers were given, {}. So many of them are tried again.",
                    joined(changes, ", and ")));
  }

 private:
  static constexpr const char* kVersionOption = "--oracle-version";

  const Options* options_ = nullptr;
  std::optional<std::string> version_;
};

const Registration<LearnExtensionInfo> kProgramChangeExtension({make<ProgramChangeExtension>});

}  // namespace
}  // namespace querist::cli
