#pragma once

#include "querist/cli/oracles/oracle_kind.h"
#include "querist/logic/scaling.h"
#include "querist/oracles/simulated/simulated_oracle.h"

namespace querist::cli {

/// `oracle`, which answers over the attributes of `scaling`, with that in its description.
Oracle over_attributes_of(Oracle oracle, const Scaling& scaling, const std::string& declared_id);

/// With --label a pool. Otherwise the oracle for the rules that the rows obey, which has only
/// attributes.
Oracle open_table(const OracleSpec& spec, const Simulation& simulation);

}  // namespace querist::cli
