// Finds the row of units that people put below a header.

#include "querist/formats/tables/units_row.h"

#include <algorithm>

#include "querist/formats/tables/numbers.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

bool is_dash(std::string_view text) { return is_one_of(text, {"-", "–", "—"}); }

/// Any other word, such as `auto` or `none`, may be a value beside the numbers.
bool is_unit(std::string_view text) {
  if (is_number(text)) return false;
  if ((text.starts_with('[') && text.ends_with(']')) ||
      (text.starts_with('(') && text.ends_with(')')))
    return true;
  return is_one_of(text.substr(0, text.find('/')),
                   {"%",  "€",   "$",   "£",    "eur",   "usd",   "gbp",  "mg",  "g",   "kg",  "t",
                    "lb", "oz",  "nm",  "mm",   "cm",    "m",     "km",   "in",  "ft",  "m²",  "m2",
                    "m³", "ml",  "l",   "ns",   "ms",    "s",     "sec",  "h",   "°",   "°c",  "°f",
                    "k",  "v",   "ma",  "w",    "kw",    "kwh",   "hz",   "khz", "mhz", "ghz", "pa",
                    "n",  "kpa", "bar", "rpm",  "kb",    "mb",    "gb",   "kib", "mib", "gib", "px",
                    "db", "dpi", "pcs", "days", "hours", "years", "bytes"});
}

}  // namespace

std::size_t skip_units_row(Records& body) {
  constexpr std::size_t kLookedAt = 16;
  Records ahead = body;
  Record first;
  if (!ahead.next(first)) return 0;
  const Records rest = ahead;
  std::vector<Record> below;
  for (Record record; below.size() < kLookedAt && ahead.next(record);) below.push_back(record);
  bool is_above_numbers = false;
  for (std::size_t i = 0; i < first.cells.size(); ++i) {
    const std::string& cell = first.cells[i];
    if (cell.empty() || (i == 0 && is_one_of(cell, {"unit", "units", "einheit", "unité"})))
      continue;
    const auto has_number = [&](const Record& row) {
      return i < row.cells.size() && is_number(row.cells[i]);
    };
    const auto has_word = [&](const Record& row) {
      return i < row.cells.size() && !is_number(row.cells[i]) && !is_missing(row.cells[i]);
    };
    const bool has_numbers =
        std::ranges::any_of(below, has_number) && std::ranges::none_of(below, has_word);
    if (!is_dash(cell) && !(has_numbers && is_unit(cell))) return 0;
    is_above_numbers = is_above_numbers || has_numbers;
  }
  if (!is_above_numbers) return 0;
  body = rest;
  return first.line;
}

}  // namespace querist::tables
