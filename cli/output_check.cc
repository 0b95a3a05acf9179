#include "querist/cli/output_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "querist/cli/oracles/features_option.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/error.h"
#include "querist/oracles/program/named_paths.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"

namespace querist::cli {
namespace {

/// Also where neither is there yet, if `other` is known to be a path.
bool is_same_file(const std::string& output, const std::string& other, bool is_path) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::exists(output, error)) return fs::equivalent(output, other, error);
  const fs::path place = fs::weakly_canonical(fs::absolute(output, error), error);
  return is_path && !error && place == fs::weakly_canonical(fs::absolute(other, error), error);
}

/// None where they cannot be read, which the command itself then tells of.
Schema features_named_in(const Options& options) {
  const std::optional<std::string> path = options.given("--features");
  if (std::error_code error; !path || !std::filesystem::is_regular_file(*path, error)) return {};
  try {
    const Warnings given_later;
    return features_in(*path);
  } catch (const InputError&) {
    return {};
  }
}

void check_output(const Option& output, const std::string& path, const Options& options) {
  const auto refuse = [&](std::string_view what) {
    throw InputError(fmt::format("{} {} would overwrite {}; name another file", output.name,
                                 printable(path), what));
  };
  if (looks_like_answer_store(path) ||
      (path.ends_with("-wal") && looks_like_answer_store(path.substr(0, path.rfind('-'))))) {
    refuse("an answer store");
  }
  for (const Option& row : options.rows()) {
    if (&row == &output || !row.choices.empty()) continue;
    for (const std::string& typed : row.given) {
      // An oracle may have a word before its file, as in sample:FILE.
      if (is_same_file(path, typed, row.names == Option::Names::kPath || row.is_output()) ||
          is_same_file(path, typed.substr(typed.find(':') + 1), false)) {
        refuse(row.is_positional() ? "its own input" : "the file of " + row.name);
      }
    }
  }
  if (options.program_target() == nullptr || options.takes_items()) return;
  std::vector<std::string> command = *options.program_target();
  const Schema features = command.empty() ? Schema() : features_named_in(options);
  for (const Feature& feature : features) command.push_back(feature.name);
  for (const std::string& word : program::words_in(command, features)) {
    if (is_same_file(path, word, false)) refuse("a file that the program's command names");
  }
}

}  // namespace

void refuse_harmful_outputs(const Options& options) {
  for (const Option& row : options.rows()) {
    if (!row.is_output()) continue;
    for (const std::string& path : row.given) {
      std::error_code error;
      const bool is_stream = std::filesystem::is_other(path, error) || path == "-";
      if (!is_stream) check_output(row, path, options);
    }
  }
}

}  // namespace querist::cli
