#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "querist/formats/cells.h"
#include "querist/formats/spelling.h"
#include "querist/formats/tables/grid.h"
#include "querist/formats/tables/numbers.h"
#include "querist/formats/tables/records.h"
#include "querist/formats/tables/units_row.h"
#include "querist/formats/values.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

/// The rows of a sheet, each as wide as the header up to its last name.
class SheetRows {
 public:
  SheetRows(std::string_view text, const std::string& source, const tables::SheetHints& hints = {})
      : source_(source), sheet_(tables::find_sheet(text, source, hints)) {
    std::vector<std::string>& names = sheet_.header.cells;
    const std::size_t cells = names.size();
    while (names.back().empty()) names.pop_back();
    if (cells > names.size() && has_row_names_last(names.size())) names.emplace_back();
    sheet_.body.watch_for_blanks(names.size());
    std::unordered_set<std::string_view> seen;
    for (const std::string& name : names) {
      if (!name.empty() && !seen.insert(name).second) {
        fail_at(source, sheet_.header.line,
                fmt::format("two columns are named {}; this line must give each its own name",
                            shown(name)));
      }
    }
    if (static_cast<std::size_t>(std::ranges::count(text, '\n')) >
        limits::kRows + (hints.has_header ? 1 : 0))
      count_rows();
  }

  [[nodiscard]] const tables::Sheet& sheet() const { return sheet_; }

  void skip_units() {
    if (const std::size_t line = tables::skip_units_row(sheet_.body))
      warn_at(source_, line, "this row holds the units of the columns, so it was left out");
  }

  bool next(tables::Record& record) {
    if (!sheet_.body.next(record)) return false;
    check_limit(++rows_, limits::kRows, "rows", source_, record.line);
    if (!record.fault.empty()) fail_at(source_, record.line, record.fault);
    const std::vector<std::string>& names = sheet_.header.cells;
    while (record.cells.size() > names.size() && record.cells.back().empty()) {
      record.cells.pop_back();
    }
    if (record.cells.size() != names.size()) refuse_width(record);
    if (record.cells == names && std::ranges::any_of(names, is_word) && names.size() > 1) {
      fail_at(source_, record.line, "this row repeats the header; remove it");
    }
    return true;
  }

 private:
  static bool is_word(const std::string& name) { return name.size() > 1 && !decimal_in(name); }

  /// Whether the rows start with a word in the column `place`, the first after the named ones.
  [[nodiscard]] bool has_row_names_last(std::size_t place) const {
    constexpr int kLookedAt = 16;
    tables::Records ahead = sheet_.body;
    std::unordered_set<std::string> seen;
    tables::Record record;
    for (int i = 0; i < kLookedAt && ahead.next(record); ++i) {
      if (record.cells.size() <= place) return false;
      const std::string& name = record.cells[place];
      if (name.empty() || (name.size() > 1 && truth_in(name)) || !seen.insert(name).second)
        return false;
    }
    return !seen.empty() && !std::ranges::all_of(seen, tables::is_number);
  }

  [[noreturn]] void refuse_width(const tables::Record& record) const {
    const std::size_t width = sheet_.header.cells.size();
    const std::size_t header_line = sheet_.header.line;
    fail_at(
        source_, record.line,
        fmt::format(
            "this row has {}, but {} has {}; {}", counted(record.cells.size(), "cell"),
            header_line == 0 ? "the first row" : fmt::format("the header on line {}", header_line),
            header_line == 0 ? std::to_string(width) : "names for " + std::to_string(width),
            record.cells.size() < width
                ? "write ? for a value that is unknown"
                : "name every column, and quote a cell that holds the delimiter"));
  }

  void count_rows() const {
    tables::Records ahead = sheet_.body;
    std::size_t rows = 0;
    for (tables::Record record; ahead.next(record);) {
      check_limit(++rows, limits::kRows, "rows", source_, record.line);
    }
  }

  const std::string& source_;
  tables::Sheet sheet_;
  std::size_t rows_ = 0;
};

}  // namespace

tables::Grid tables::csv_grid(std::string_view text, const std::string& source,
                              const TableOptions& options, std::optional<char> delimiter) {
  SheetHints hints{.delimiter = delimiter, .has_header = !options.layout.no_header};
  if (options.schema) hints.names = feature_names(*options.schema);
  if (options.label) hints.names.push_back(*options.label);
  SheetRows rows(text, source, hints);
  Grid grid{.source = source,
            .header_line = rows.sheet().header.line,
            .has_title = rows.sheet().has_title,
            .has_semicolons = rows.sheet().body.delimiter() == ';'};
  for (const std::string& name : rows.sheet().header.cells) grid.columns.push_back({.name = name});
  if (hints.has_header) rows.skip_units();
  for (Record record; rows.next(record); ++grid.rows) {
    if (grid.rows == 0) grid.first_line = record.line;
    grid.last_line = record.line;
    for (std::size_t i = 0; i < record.cells.size(); ++i)
      grid.columns[i].add(record.cells[i], record.line);
  }
  grid.blank_line = rows.sheet().body.blank_line();
  return grid;
}

TextCells parse_cells(std::string_view text, const std::string& source) {
  SheetRows rows(text, source);
  TextCells cells{.header = rows.sheet().header.cells};
  for (tables::Record record; rows.next(record);) cells.rows.push_back({record.line, record.cells});
  return cells;
}

}  // namespace querist
