#pragma once

#include <memory>

#include "querist/oracles/interfaces/oracle.h"

namespace querist {

/// Answers partial questions for a known target, exactly.
std::shared_ptr<CombinationOracle> partial_oracle(const Schema& schema, const Constraints& target);

}  // namespace querist
