#include "querist/formats/tables/counters.h"

#include <algorithm>

#include "querist/formats/values.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

/// As D1, D2, D3 or Case 01, Case 02: the same words before numbers that count from the start.
bool are_numbered_names(const TextList& texts) {
  const std::size_t digits = texts[0].find_last_not_of("0123456789") + 1;
  const std::string_view words = texts[0].substr(0, digits);
  const std::optional<std::size_t> first = number_in<std::size_t>(texts[0].substr(digits));
  for (std::size_t row = 0; first && row < texts.size(); ++row) {
    if (!texts[row].starts_with(words) ||
        number_in<std::size_t>(texts[row].substr(digits)) != *first + row)
      return false;
  }
  return first && *first <= 1;
}

Counting counting_in(const TextList& numbers, bool is_first) {
  constexpr std::size_t kRowsThatTell = 8;
  Value min = integer_in(numbers[0]).value_or(0);
  Value max = min;
  bool rises = true;
  bool falls = true;
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    const std::optional<Value> number = integer_in(numbers[row]);
    if (!number) return Counting::kNo;
    rises = rises && *number >= max;
    falls = falls && *number <= min;
    min = std::min(min, *number);
    max = std::max(max, *number);
  }
  const auto span = static_cast<std::uint64_t>(max - min) + 1;
  const bool is_from_start = min == 0 || min == 1;
  if (span == numbers.size()) {
    std::size_t needed = kRowsThatTell;
    if ((rises || falls) && is_first) needed = is_from_start ? 3 : 4;
    if ((rises || falls) && !is_first && is_from_start) needed = 4;
    if (numbers.size() >= needed) return Counting::kYes;
  }
  // Rows may have been taken out, or the numbers may be those of invoices.
  const bool is_dense = span <= 2 * numbers.size() && numbers.size() > 3;
  const auto step = static_cast<std::uint64_t>(*integer_in(numbers[1]) - min);
  const bool has_steps = rises && numbers.size() > 3 && (span - 1) / (numbers.size() - 1) == step;
  const bool may_count = is_dense || has_steps || (rises && numbers.size() >= kRowsThatTell);
  return is_first && may_count ? Counting::kPerhaps : Counting::kNo;
}

}  // namespace

Counting counting_of(const Grid& grid, std::size_t place, bool is_first,
                     const ColumnReader& reader) {
  const Column& column = grid.columns[place];
  if (grid.rows < 3 || column.texts.size() != grid.rows || column.is_literal) return Counting::kNo;
  if (reader.is_boolean(place)) return Counting::kNo;
  if (!reader.numbers_of(place)) {
    return is_first && grid.rows > 3 && are_numbered_names(column.texts) ? Counting::kYes
                                                                         : Counting::kNo;
  }

  // Every text is new, so they are in the order of the rows.
  return counting_in(*reader.numbers_of(place), is_first);
}

}  // namespace querist::tables
