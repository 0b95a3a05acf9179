#pragma once

#include "querist/logic/constraints/constraints.h"
#include "querist/logic/sat/sat_solver.h"

namespace querist {

/// The narrowest conjunction that covers every valid instance which `given` covers: for each
/// feature, the values that it can still take. Empty where there is no such instance.
Conjunction closure_of(const Conjunction& given, const Constraints& constraints,
                       const Schema& schema, const SatSolver::Checkpoint& checkpoint = {});

}  // namespace querist
