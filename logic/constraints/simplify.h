#pragma once

#include <vector>

#include "querist/logic/constraints/constraints.h"
#include "querist/logic/sat/sat_solver.h"

namespace querist {

/// Constraints with the same positives, of which none can be widened and none left out. Relations
/// stay as they are stated. Each keeps the reason and the example of the one that it grew from. One
/// is certain just where the certain ones that were given imply it.
std::vector<Constraint> simplified(std::vector<Constraint> constraints, const Schema& schema,
                                   const SatSolver::Checkpoint& checkpoint = {});

}  // namespace querist
