#include "querist/formats/tables/grid.h"

#include "querist/formats/tables/numbers.h"
#include "querist/logic/limits.h"
#include "querist/system/text.h"

namespace querist::tables {

Column Column::of_crosses(const std::string& name) {
  Column column{.name = name, .declared = Feature::boolean(name), .first_lines = {0, 0, 0}};
  for (const char* text : {"false", "true", "?"}) column.texts.push_back(text);
  return column;
}

bool Column::is_unknown(std::string_view text) const {
  return text.empty() || (!is_literal && (text == "?" || is_spreadsheet_error(text)));
}

std::vector<std::uint32_t> Column::counts(std::size_t rows) const {
  std::vector<std::uint32_t> counted(texts.size());
  for (std::size_t row = 0; row < rows; ++row) ++counted[codes[row]];
  return counted;
}

void check_cells(std::size_t rows, std::size_t columns, std::string_view source, std::size_t line) {
  check_limit(rows, limits::kRows, "rows", source, line);
  check_limit(rows * columns, limits::kFileBytes / 2, "cells", source, line);
}

}  // namespace querist::tables
