#include "querist/cli/rules/stored_program.h"

#include <algorithm>

#include "querist/learner/session/answer_store.h"

namespace querist::cli {

ProgramOptions stored_program(const LoadedRules& rules) {
  constexpr std::string_view kOmit = "--omit=";
  ProgramOptions program{.schema = rules.file.schema};
  if (!rules.store) return program;
  const std::vector<std::string> words = read_answer_store(*rules.store).header.command;
  const auto dashes = std::ranges::find(words, "--");
  if (dashes == words.end()) return program;
  program.command.assign(dashes + 1, words.end());
  for (auto word = words.begin(); word != dashes; ++word) {
    if (word->starts_with(kOmit)) program.omitted.push_back(word->substr(kOmit.size()));
    if (*word == "--omit") program.omitted.emplace_back();
    if (*word == "--split") program.splits_options = true;
  }
  return program;
}

}  // namespace querist::cli
