#pragma once

#include <optional>
#include <string>

#include "querist/cli/oracles/oracle_kind.h"
#include "querist/logic/table.h"
#include "querist/oracles/simulated/simulated_oracle.h"

namespace querist::cli {

/// With --label a pool, and otherwise the oracle for the rules that the rows obey.
Oracle open_table(const OracleSpec& spec, const Simulation& simulation);

/// Where rows have unknown values, a sentence on how rules treat them.
std::optional<std::string> unknown_values_note(const Table& table);

}  // namespace querist::cli
