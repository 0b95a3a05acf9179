#pragma once

#include <string>

#include "querist/formats/constraints_file.h"
#include "querist/logic/table.h"

namespace querist {

/// Constraints that allow just the rows of `table`. A range with gaps becomes the list of the
/// numbers that occur. Throws InputError, which names `source`, for an unknown value.
ConstraintsFile constraints_of_whole_list(Table table, const std::string& source);

}  // namespace querist
