#pragma once

#include "querist/logic/constraints/solver.h"

namespace querist {

/// The narrowest conjunction that covers every valid instance which `given` covers: for each
/// feature, the values that it can still take. Empty where there is no such instance. Where
/// relations leave too many cases to go through, each feature gets its reach_of(). `given`
/// has no relation.
Conjunction closure_of(const Conjunction& given, const Constraints& constraints,
                       const Schema& schema, const SatSolver::Checkpoint& checkpoint = {});

/// The values of `feature` from the least to the greatest number that `solver` allows, and its
/// allowed names.
ValueSet reach_of(std::size_t feature, const Schema& schema, ConstraintSolver& solver);

}  // namespace querist
