#pragma once

#include <optional>

#include "querist/cli/rules/rules_source.h"
#include "querist/oracles/program/program_oracle.h"

namespace querist::cli {

/// The program that the rules were learned from; with no command where that is not known.
ProgramOptions stored_program(const LoadedRules& rules);

/// Whether some run of that program read its standard input. Nothing where that is not known.
std::optional<bool> has_read_input(const LoadedRules& rules);

}  // namespace querist::cli
