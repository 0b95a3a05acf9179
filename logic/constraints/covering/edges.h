#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "querist/logic/constraints/cells.h"
#include "querist/logic/constraints/solver.h"

// What a test matrix needs of relations. `solver` holds just the `constraints`.
namespace querist::covering {

/// For each feature, whether a relation names it.
std::vector<bool> related_features(const Constraints& constraints, const Schema& schema);

/// As cells_to_cover(), and a related feature is also cut at the ends that it can really reach.
Cells matrix_cells(const Constraints& constraints, const Schema& schema, std::uint64_t most_values,
                   ConstraintSolver& solver);

/// For each cell of each feature in turn, the value that stands for it in a row: its middle, or
/// for a related feature a value near that which some valid instance has.
std::vector<Value> samples_of(const Cells& cells, const Constraints& constraints,
                              const Schema& schema, ConstraintSolver& solver);

/// Valid instances in which one step of one feature would break a relation: for each feature of
/// each relation, and each direction, one with low values and one with high values. An edge that
/// one of `given` lies on gets none.
std::vector<Instance> edge_rows(const Constraints& constraints, const Schema& schema,
                                std::span<const Instance> given, ConstraintSolver& solver);

}  // namespace querist::covering
