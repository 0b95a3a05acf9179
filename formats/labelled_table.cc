#include "querist/formats/labelled_table.h"

#include <algorithm>

#include "querist/formats/tables/grid.h"
#include "querist/formats/tables/markdown.h"
#include "querist/formats/tables/records.h"
#include "querist/formats/tables/workbook.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

std::optional<std::size_t> place_for_labels(const tables::Grid& grid, const TableOptions& options) {
  std::optional<std::size_t> found;
  for (std::size_t place = 0; place < grid.columns.size(); ++place) {
    const tables::Column& column = grid.columns[place];
    if (options.label && lower_case(column.name) == lower_case(*options.label)) return place;
    const bool is_taken =
        is_one_of(column.name, {"", "note", "notes", "comment", "comments", "remark", "remarks"}) ||
        std::ranges::count(options.ignore, column.name) > 0 ||
        (options.schema && find_feature(*options.schema, column.name));
    if (is_taken || grid.header_line == 0 ||
        !column.texts.all([](std::string_view text) { return text.empty(); }))
      continue;
    if (!found || !is_one_of(grid.columns[*found].name, {"label"})) found = place;
  }
  return found;
}

/// For a format that is no sheet.
std::string csv_of_grid(const tables::Grid& grid) {
  std::string text;
  for (std::size_t line = 0; line <= grid.rows; ++line) {
    std::vector<std::string> cells;
    if (!grid.row_names.empty()) cells.emplace_back(line == 0 ? "name" : grid.row_names[line - 1]);
    for (const tables::Column& column : grid.columns) {
      cells.emplace_back(line == 0 ? column.name : column.cell(line - 1));
    }
    text += csv_row(cells);
  }
  return text;
}

bool is_blank_cell(const std::string& cell) {
  return cell.find_first_not_of(" \t\"") == std::string::npos;
}

void guard_raw_cell(std::string& cell) {
  if (cell.find_first_not_of(" \t\"0123456789+-.,%") == std::string::npos) return;
  const std::size_t start = cell.find_first_not_of(" \t\"");
  const std::string written = csv_row({"", cell.substr(start, cell.find('"', start) - start)});
  if (cell[start] != '\'' && written[written.find_first_not_of(",\"")] == '\'') {
    cell.insert(start, 1, '\'');
  }
}

}  // namespace

std::optional<std::string> column_for_labels(const std::string& path, const TableOptions& options) {
  const tables::Grid grid = tables::read_grid(path, options);
  const std::optional<std::size_t> place = place_for_labels(grid, options);
  return place ? std::optional(grid.columns[*place].name) : std::nullopt;
}

LabelledTable::LabelledTable(const std::string& path, const TableOptions& options) {
  const Warnings given_already;
  tables::Grid grid = tables::read_grid(path, options);
  std::string text;
  if (grid.first_line == 0) {
    text = csv_of_grid(grid);
    grid = tables::csv_grid(text, path, {.schema = options.schema}, ',');
  } else if (is_one_of(extension_of(path), {".xlsx", ".xlsm"})) {
    text = tables::read_sheet(path, options.layout.sheet).csv;
  } else if (text = read_text(path); tables::is_markdown(text, path)) {
    text = tables::markdown_as_csv(text, path, options.layout.sheet);
  } else {
    tables::SheetHints hints{.has_header = grid.header_line > 0};
    for (const Feature& each : options.schema.value_or(Schema())) hints.names.push_back(each.name);
    delimiter_ = tables::find_sheet(text, path, hints).body.delimiter();
  }
  cut_into_lines(text);

  const std::size_t width = grid.columns.size();
  label_place_ = place_for_labels(grid, options).value_or(width);
  const auto unlike_the_others = [&](std::string name) {
    while (std::ranges::count(grid.columns, name, &tables::Column::name) > 0) name += '_';
    return name;
  };
  for (std::size_t place = 0; place < lines_.size(); ++place) {
    auto& [number, cells] = lines_[place];
    const bool is_row = number >= grid.first_line && row_places_.size() < grid.rows &&
                        !std::ranges::all_of(cells, is_blank_cell);
    if (!is_row && number != grid.header_line) continue;
    if (is_row) row_places_.push_back(place);
    // R writes no header cell above its row names.
    if (!is_row && grid.columns[0].name.empty() && !is_blank_cell(cells[0]))
      cells.emplace(cells.begin());
    cells.resize(width);
    if (label_place_ == width) cells.push_back(is_row ? "" : unlike_the_others("label"));
    cells.push_back(is_row ? "" : unlike_the_others("label source"));
  }
}

void LabelledTable::cut_into_lines(std::string_view text) {
  std::size_t number = 1;
  bool is_quoted = false;
  bool starts_line = true;
  for (const char c : text) {
    if (starts_line) lines_.push_back({number, {""}});
    std::string& cell = lines_.back().cells.back();
    if (c == '"' && (trimmed(cell).empty() || trimmed(cell).starts_with('"')))
      is_quoted = !is_quoted;
    number += c == '\n' ? 1 : 0;
    starts_line = c == '\n' && !is_quoted;
    if (c == delimiter_ && !is_quoted) {
      lines_.back().cells.emplace_back();
    } else if (!starts_line) {
      cell += c;
    }
  }
  for (Line& line : lines_) std::ranges::for_each(line.cells, guard_raw_cell);
}

std::string LabelledTable::csv(const std::vector<Example>& rows) const {
  std::vector<Line> lines = lines_;
  for (std::size_t row = 0; row < std::min(rows.size(), row_places_.size()); ++row) {
    std::vector<std::string>& cells = lines[row_places_[row]].cells;
    const bool is_filled = !is_blank_cell(cells[label_place_]);
    cells.back() = is_filled ? "in the table" : rows[row].note;
    if (!is_filled && rows[row].label != Label::kUnknown)
      cells[label_place_] = name_of(rows[row].label);
  }
  std::string text;
  for (const Line& line : lines) text += joined(line.cells, {&delimiter_, 1}) + '\n';
  return text;
}

}  // namespace querist
