#include "querist/formats/tables/counters.h"

#include <algorithm>

#include "querist/formats/values.h"

namespace querist::tables {

Counting counting_of(const Grid& grid, std::size_t place, bool is_first,
                     const ColumnReader& reader) {
  constexpr std::size_t kRowsThatTell = 8;
  const Column& column = grid.columns[place];
  if (grid.rows < 3 || column.texts.size() != grid.rows || column.is_literal) return Counting::kNo;
  if (reader.is_boolean(place) || !reader.numbers_of(place)) return Counting::kNo;

  // Every text is new, so they are in the order of the rows.
  const TextList& numbers = *reader.numbers_of(place);
  Value min = integer_in(numbers[0]).value_or(0);
  Value max = min;
  bool rises = true;
  bool falls = true;
  for (std::size_t row = 0; row < grid.rows; ++row) {
    const std::optional<Value> number = integer_in(numbers[row]);
    if (!number) return Counting::kNo;
    rises = rises && *number >= max;
    falls = falls && *number <= min;
    min = std::min(min, *number);
    max = std::max(max, *number);
  }
  const auto span = static_cast<std::uint64_t>(max - min) + 1;
  const bool is_from_start = min == 0 || min == 1;
  if (span == grid.rows) {
    std::size_t needed = kRowsThatTell;
    if ((rises || falls) && is_first) needed = is_from_start ? 3 : 4;
    if ((rises || falls) && !is_first && is_from_start) needed = 4;
    if (grid.rows >= needed) return Counting::kYes;
  }
  // Rows may have been taken out, or the numbers may be those of invoices.
  const bool is_dense = span <= 2 * grid.rows && grid.rows > 3;
  return is_first && (is_dense || (rises && grid.rows >= kRowsThatTell)) ? Counting::kPerhaps
                                                                         : Counting::kNo;
}

}  // namespace querist::tables
