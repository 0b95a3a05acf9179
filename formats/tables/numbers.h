#pragma once

#include <optional>
#include <string>

#include "querist/formats/tables/grid.h"

namespace querist::tables {

/// An empty cell or `?`.
bool is_blank(std::string_view text);
/// #DIV/0!, #N/A and their like.
bool is_spreadsheet_error(std::string_view text);
/// Either of those; also NA, null and the like, which in a nominal column may be values.
bool is_missing(std::string_view text);
/// In any of the spellings that plain_numbers() takes.
bool is_number(std::string_view text);
/// `3.10` for `3.10E+00`, as a spreadsheet's scientific format writes it.
std::string_view without_idle_exponent(std::string_view text);
/// As loose_spelling(), and the same for all of those spellings of one number.
std::string cell_spelling(std::string_view text);

/// If every text of the column is a number or missing: each as C writes numbers, or empty. Decimal
/// commas, thousands separators and one sign such as % or € throughout are understood. Throws
/// InputError where a number such as 1,234 has two readings and the column does not tell which.
std::optional<TextList> plain_numbers(const Column& column, const Grid& grid);

}  // namespace querist::tables
