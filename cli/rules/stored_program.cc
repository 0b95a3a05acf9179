#include "querist/cli/rules/stored_program.h"

#include "querist/cli/oracles/program_flags.h"
#include "querist/learner/session/answer_store.h"

namespace querist::cli {

ProgramOptions stored_program(const LoadedRules& rules) {
  if (!rules.store) return {.schema = rules.file.schema};
  return program_in(read_answer_store(*rules.store).header.command, rules.file.schema);
}

}  // namespace querist::cli
