#pragma once

#include <cstddef>
#include <vector>

#include "querist/logic/constraints/constraints.h"
#include "querist/logic/sat/sat_solver.h"

namespace querist {

struct ValueChange {
  auto operator<=>(const ValueChange&) const = default;

  std::size_t feature = 0;
  Value value = 0;
};

/// New values for some features, in the schema's order.
using Repair = std::vector<ValueChange>;

struct Repairs {
  std::vector<Repair> smallest;  ///< None where no instance is valid.
  bool has_more = false;
};

/// The ways to make `instance` valid by changing the fewest known values; unknown ones are free.
/// An ordered feature goes up or down no further than it must. Where
/// there are more than `most`, those that change different features are preferred.
Repairs smallest_repairs(const Instance& instance, const Constraints& constraints,
                         const Schema& schema, std::size_t most,
                         const SatSolver::Checkpoint& checkpoint = {});

}  // namespace querist
