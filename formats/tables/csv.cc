#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "querist/formats/cells.h"
#include "querist/formats/file.h"
#include "querist/formats/tables/grid.h"
#include "querist/formats/tables/records.h"
#include "querist/formats/text.h"
#include "querist/formats/values.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

/// The rows of a sheet, each as wide as the header up to its last name.
class SheetRows {
 public:
  SheetRows(std::string_view text, const std::string& source,
            const std::vector<std::string>& expected_names = {})
      : source_(source), sheet_(tables::find_sheet(text, source, expected_names)) {
    std::vector<std::string>& names = sheet_.header.cells;
    while (names.back().empty()) names.pop_back();
    std::unordered_set<std::string_view> seen;
    for (const std::string& name : names) {
      if (!name.empty() && !seen.insert(name).second) {
        fail_at(source, sheet_.header.line,
                fmt::format("two columns are named {}; this line must give each its own name",
                            shown(name)));
      }
    }
    if (static_cast<std::size_t>(std::ranges::count(text, '\n')) > limits::kRows) count_rows();
  }

  [[nodiscard]] const tables::Sheet& sheet() const { return sheet_; }

  bool next(tables::Record& record) {
    if (!sheet_.body.next(record)) return false;
    if (!record.fault.empty()) fail_at(source_, record.line, record.fault);
    const std::vector<std::string>& names = sheet_.header.cells;
    while (record.cells.size() > names.size() && record.cells.back().empty()) {
      record.cells.pop_back();
    }
    if (record.cells.size() != names.size()) {
      fail_at(source_, record.line,
              fmt::format("this row has {}, but the header on line {} has {}; {}",
                          counted(record.cells.size(), "cell"), sheet_.header.line, names.size(),
                          record.cells.size() < names.size()
                              ? "write ? for a value that is unknown"
                              : "name every column, and quote a cell that holds the delimiter"));
    }
    if (record.cells == names && std::ranges::any_of(names, is_word) && names.size() > 1) {
      fail_at(source_, record.line, "this row repeats the header; remove it");
    }
    return true;
  }

 private:
  static bool is_word(const std::string& name) { return name.size() > 1 && !decimal_in(name); }

  void count_rows() const {
    tables::Records ahead = sheet_.body;
    std::size_t rows = 0;
    for (tables::Record record; ahead.next(record);) {
      check_limit(++rows, limits::kRows, "rows", source_, record.line);
    }
  }

  const std::string& source_;
  tables::Sheet sheet_;
};

}  // namespace

tables::Grid tables::csv_grid(std::string_view text, const std::string& source,
                              const std::vector<std::string>& expected_names) {
  SheetRows rows(text, source, expected_names);
  Grid grid{.source = source,
            .header_line = rows.sheet().header.line,
            .has_title = rows.sheet().has_title,
            .has_semicolons = rows.sheet().body.delimiter() == ';'};
  for (const std::string& name : rows.sheet().header.cells) grid.columns.push_back({.name = name});
  for (Record record; rows.next(record); ++grid.rows) {
    for (std::size_t i = 0; i < record.cells.size(); ++i) {
      grid.codes.push_back(grid.columns[i].code_of(record.cells[i], record.line));
    }
  }
  return grid;
}

Cells parse_cells(std::string_view text, const std::string& source) {
  SheetRows rows(text, source);
  Cells cells{.header = rows.sheet().header.cells};
  for (tables::Record record; rows.next(record);) cells.rows.push_back({record.line, record.cells});
  return cells;
}

}  // namespace querist
