#pragma once

#include <vector>

#include "querist/formats/tables/columns.h"

// Warnings for a sheet that could be read, but perhaps not as it was meant.
namespace querist::tables {

/// Where the header may be the first row of data.
void warn_of_header(const Grid& grid, const ColumnReader& reader, bool may_be_pairs);

/// Where the first row of a sheet without a header may be a title.
void warn_of_title(const Grid& grid, const ColumnReader& reader);

/// Where a row of empty cells may be an object with no cross.
void warn_of_blank_row(const Grid& grid, const ColumnReader& reader);

/// For a table that was given no column of labels, where one of the columns at `places` may be
/// that. Throws InputError if it is called "label".
void hint_at_labels(const Grid& grid, const ColumnReader& reader,
                    const std::vector<std::size_t>& places);

}  // namespace querist::tables
