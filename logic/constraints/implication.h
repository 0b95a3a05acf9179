#pragma once

#include <cstddef>
#include <vector>

#include "querist/logic/constraints/constraints.h"
#include "querist/logic/sat/sat_solver.h"

namespace querist {

/// The places of those of `constraints` that do not follow from `others`, ascending.
std::vector<std::size_t> not_implied(const Constraints& constraints, const Constraints& others,
                                     const Schema& schema);

/// The places of constraints that together forbid all that `given` covers, with none to spare. All
/// of `constraints` together must do so.
std::vector<std::size_t> constraints_against(const Conjunction& given,
                                             const Constraints& constraints, const Schema& schema,
                                             const SatSolver::Checkpoint& checkpoint = {});

}  // namespace querist
