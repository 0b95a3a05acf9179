#include "querist/cli/rules/stored_program.h"

#include "querist/cli/oracles/program_flags.h"
#include "querist/learner/session/answer_store.h"

namespace querist::cli {

ProgramOptions stored_program(const LoadedRules& rules) {
  if (!rules.store) return {.schema = rules.file.schema};
  return program_in(read_answer_store(*rules.store).header, rules.file.schema);
}

std::optional<bool> has_read_input(const LoadedRules& rules) {
  std::optional<bool> has_read;
  if (!rules.store) return has_read;
  for (const Answer& answer : read_answer_store(*rules.store).answers) {
    if (answer.outcome != Outcome())
      has_read = has_read.value_or(false) || answer.outcome.has_read_input;
  }
  return has_read;
}

}  // namespace querist::cli
