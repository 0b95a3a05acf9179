#pragma once

#include "querist/cli/oracles/oracle_kind.h"
#include "querist/oracles/simulated/simulated_oracle.h"

namespace querist::cli {

/// With --label a pool, and otherwise the oracle for the rules that the rows obey.
Oracle open_table(const OracleSpec& spec, const Simulation& simulation);

}  // namespace querist::cli
