#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "querist/logic/constraints/combinations.h"
#include "querist/logic/constraints/solver.h"
#include "querist/logic/random.h"

namespace querist {

/// The instances that some constraints allow: `solver` holds just `constraints` when `on` is on.
struct AllowedRows {
  const Constraints& constraints;
  ConstraintSolver& solver;
  std::span<const ConstraintSolver::Switch> on;
};

/// A combination that some row is to hold.
struct WantedCombination {
  Combination cells;
  bool is_allowed = false;  ///< A solver has shown it.
};

struct PackedRow {
  Instance row;
  std::vector<WantedCombination> held;  ///< The first is the one that the row was built around.
};

/// Gives the row to start from, for the combination that it is to hold first.
using RowBase = std::function<Instance(const Combination&)>;

/// An allowed row that holds many of `wanted`, unless none of them is allowed. Those that it holds
/// leave the list, as do those that turn out to be forbidden. The row starts as `base`, and once it
/// holds one combination, changes no more than `reach` features.
std::optional<PackedRow> pack_row(std::vector<WantedCombination>& wanted,
                                  const HeldCombinations& numbering, const AllowedRows& allowed,
                                  const RowBase& base, std::size_t reach, Random& random);

/// Each value drawn uniformly.
Instance random_instance(const Schema& schema, Random& random);

}  // namespace querist
