#pragma once

#include <cstddef>
#include <vector>

#include "querist/logic/constraints/covering/cell_constraints.h"
#include "querist/logic/search_budget.h"

namespace querist::covering {

struct RemovalSettings {
  std::size_t fixed_rows = 0;  ///< So many at the start stay as they are.
  std::size_t fewest_rows = 0;
  double effort = 1;
};

/// Fewer valid rows that hold all that `rows` do. `table` has `rows` by their places, and is
/// spoilt.
std::vector<CellRow> with_fewer_rows(std::vector<CellRow> rows, HolderTable& table,
                                     const HeldCombinations& numbering,
                                     const CellConstraints& constraints,
                                     const RemovalSettings& settings, Random& random,
                                     SearchBudget& budget);

}  // namespace querist::covering
