#pragma once

#include <cstdint>

#include "querist/formats/tables/columns.h"

namespace querist::tables {

/// Whether a column only numbers the rows. As a feature it would tell any row from the others, and
/// so make any labels look consistent.
enum class Counting : std::uint8_t { kNo, kPerhaps, kYes };

/// Goes by the numbers, and not by the column's name. The first column needs fewer rows to tell.
Counting counting_of(const Grid& grid, std::size_t place, bool is_first,
                     const ColumnReader& reader);

}  // namespace querist::tables
