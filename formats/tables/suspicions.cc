#include "querist/formats/tables/suspicions.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/tables/numbers.h"
#include "querist/formats/values.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::tables {

void warn_of_header(const Grid& grid, const ColumnReader& reader, bool may_be_pairs) {
  if (grid.header_line == 0 || grid.rows == 0) return;
  std::size_t like_cells = 0;
  std::size_t of_words = 0;
  std::size_t numbered = 0;
  for (std::size_t i = 0; i < grid.columns.size(); ++i) {
    const Column& column = grid.columns[i];
    if (column.name.empty()) continue;
    const bool is_boolean = reader.is_boolean(i);
    const bool has_numbers = column.texts.any(is_number);
    const bool recurs =
        column.texts.any([&](std::string_view text) { return text == column.name; });
    // An attribute of a table of crosses may well be called x, or 1.
    const bool is_like_cell = is_boolean ? column.name.size() > 1 && truth_in(column.name)
                                         : recurs || (has_numbers && is_number(column.name));
    like_cells += is_like_cell ? 1 : 0;
    of_words += is_boolean || has_numbers ? 0 : 1;
    numbered += column.name == std::to_string(i) || column.name == std::to_string(i + 1) ? 1 : 0;
  }
  if (may_be_pairs && grid.columns.size() == 2 && of_words == 2) {
    warn_at(grid.source, grid.header_line,
            "this line was taken for the header, but may be data; give --pairs if each line has an "
            "object "
            "and one of its attributes, or else --no-header");
  } else if (like_cells > numbered) {
    warn_at(grid.source, grid.header_line,
            "this line was taken for the header, but may be data; if it is, give --no-header");
  }
}

void warn_of_title(const Grid& grid, const ColumnReader& reader) {
  if (grid.header_line != 0 || grid.first_line == 0 || reader.has_crosses()) return;
  const auto filled = static_cast<std::size_t>(std::ranges::count_if(
      grid.columns, [](const Column& column) { return !column.cell(0).empty(); }));
  const auto used =
      static_cast<std::size_t>(std::ranges::count_if(grid.columns, [](const Column& column) {
        return column.texts.any([](std::string_view text) { return !text.empty(); });
      }));
  if (filled * 2 > used) return;
  warn_at(grid.source, grid.first_line,
          "this line was read as a row, but is mostly empty; if it is a title, remove it");
}

void warn_of_blank_row(const Grid& grid, const ColumnReader& reader) {
  if (grid.blank_line == 0 || !reader.has_crosses()) return;
  warn_at(grid.source, grid.blank_line,
          "this row is blank, so it was left out; if it is an object with no cross, put a full "
          "stop in one of its cells");
}

void hint_at_labels(const Grid& grid, const ColumnReader& reader,
                    const std::vector<std::size_t>& places) {
  std::optional<std::size_t> likeliest;
  for (const std::size_t place : places) {
    const Column& column = grid.columns[place];
    if (column.texts.all([](std::string_view text) { return truth_in(text) == true; })) continue;
    if (is_one_of(column.name, {"label"})) {
      fail_at(grid.source, grid.header_line,
              fmt::format("without --label every row counts as a yes, but there is a column "
                          "{0}; give --label {0}, or --ignore {0}",
                          column.name));
    }
    const bool is_called_so =
        is_one_of(column.name, {"class", "target", "outcome", "result", "decision", "answer",
                                "verdict", "labels", "y", "ok", "valid"});
    const bool is_last_choice = place + 1 == grid.columns.size() &&
                                column.declared != Feature::boolean(column.name) &&
                                (reader.is_boolean(place) || column.texts.size() == 2);
    if (is_called_so || (is_last_choice && !likeliest)) likeliest = place;
  }
  if (!likeliest) return;
  warn_at(grid.source, 0,
          fmt::format("without --label every row counts as a yes; if the column {0} holds the "
                      "answers, give --label {0}",
                      quoted_name(grid.columns[*likeliest].name)));
}

}  // namespace querist::tables
