#pragma once

#include <cstdint>
#include <vector>

#include "querist/logic/constraints/constraints.h"

namespace querist {

/// For each feature, ascending intervals that together hold each of its values once. The values of
/// one cell are treated alike.
using Cells = std::vector<std::vector<Interval>>;

/// The place of the cell that holds `value`.
std::size_t cell_of(const std::vector<Interval>& cells, Value value);

/// The fewest cells of which no condition covers just a part. A relation still may.
Cells cells_between_borders(const Schema& schema, const Constraints& constraints);

/// A cell for each value, but for ordered features of more than `most_values` values. Those are cut
/// at the borders of constraints, and their two ends are cells of their own. With `parts` above 1
/// they are also cut into that many even parts, and the values beside each border stand alone.
Cells cells_to_cover(const Schema& schema, const Constraints& constraints,
                     std::uint64_t most_values, std::uint64_t parts = 1);

}  // namespace querist
