#pragma once

#include <cstddef>

#include "querist/formats/tables/records.h"

namespace querist::tables {

/// Takes the next record off `body` if it has just blanks, and units or dashes above numbers.
/// Returns its line, or else 0.
std::size_t skip_units_row(Records& body);

}  // namespace querist::tables
