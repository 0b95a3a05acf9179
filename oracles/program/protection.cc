#include "querist/oracles/program/protection.h"

#include <fmt/core.h>

#include <filesystem>

#include "querist/oracles/program/named_paths.h"
#include "querist/oracles/program/shell_line.h"
#include "querist/system/escape.h"

namespace querist::program {
namespace {

/// What is not there yet is taken for a folder, and made.
std::vector<std::string> real_paths(const std::vector<std::string>& paths) {
  std::vector<std::string> real;
  for (const std::string& path : paths) {
    std::error_code error;
    if (!std::filesystem::exists(path, error)) std::filesystem::create_directories(path, error);
    if (!error) real.push_back(std::filesystem::canonical(path, error));
    if (error)
      throw OracleError(fmt::format("--writable {}: {}", printable(path), error.message()));
  }
  return real;
}

}  // namespace

void Protection::choose() {
  const std::vector<std::string> writable = real_paths(options_.writable);
  std::vector<std::string> words = options_.command;
  for (const Feature& feature : options_.schema) words.push_back(feature.name);
  words.push_back(options_.template_text);
  try {
    sandbox_.emplace(words_in(words, options_.schema), writable);
  } catch (const NoSandbox& cause) {
    why_no_sandbox_ = cause.what();
    copies_.emplace(writable);
    if (!options_.warn) return;
    options_.warn(fmt::format(
        "There is no sandbox here ({}), so the program runs on the real files{}. Querist keeps "
        "copies of those that the command names, and stops if a run changes one or this folder.",
        why_no_sandbox_, options_.jobs > 1 ? ", one run at a time" : ""));
  }
}

Classification Protection::run(const std::vector<std::string>& command, const Trial& trial) {
  if (options_.is_in_place || options_.is_long_lived) return trial(nullptr);
  std::unique_lock lock(mutex_);
  if (!sandbox_ && !copies_) choose();
  if (copies_) return run_with_copies(command, trial);
  lock.unlock();
  try {
    return trial(&*sandbox_);
  } catch (const NoSandbox& cause) {
    throw OracleError(fmt::format("the sandbox for a run could not be set up: {}", cause.what()));
  }
}

Classification Protection::run_with_copies(const std::vector<std::string>& command,
                                           const Trial& trial) {
  const auto refusal = [&](std::string_view what) {
    return OracleError(fmt::format(
        "{}. There is no sandbox here ({}). Have the program write in $QUERIST_SCRATCH, allow a "
        "path with --writable PATH, or give --in-place if it may change any file",
        what, why_no_sandbox_));
  };
  const auto undo = [&] {
    if (const auto change = copies_->undo()) {
      throw refusal(fmt::format("the run of `{}` {}", shell_line(command), *change));
    }
  };
  try {
    copies_->prepare(command);
  } catch (const Error& failure) {
    throw refusal(failure.what());
  }
  Classification answer;
  try {
    answer = trial(nullptr);
  } catch (...) {
    undo();
    throw;
  }
  undo();
  return answer;
}

}  // namespace querist::program
