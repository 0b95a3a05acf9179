#pragma once

#include "querist/cli/rules/rules_source.h"
#include "querist/oracles/program/program_oracle.h"

namespace querist::cli {

/// The program from which `rules` were learned, with its --omit and --split. Its command is empty
/// where there was none, or the answer store is gone.
ProgramOptions stored_program(const LoadedRules& rules);

}  // namespace querist::cli
