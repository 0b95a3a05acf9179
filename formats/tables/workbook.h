#pragma once

#include <optional>
#include <string>
#include <vector>

namespace querist::tables {

struct SheetText {
  std::string name;
  std::string csv;  ///< With commas, and a record for each row of the sheet from its first.
  /// For each column, the last line of `csv` which shows that its numbers are text; or 0.
  std::vector<std::size_t> last_text_numbers;
};

/// The sheet of an .xlsx file that has this name or number; or else the first visible one that
/// looks like a table. Python's openpyxl reads the file, in a process of its own.
SheetText read_sheet(const std::string& path, const std::optional<std::string>& sheet);

}  // namespace querist::tables
