#pragma once

#include <optional>
#include <string>

namespace querist::tables {

struct SheetText {
  std::string name;
  std::string csv;  ///< With commas, and a record for each row of the sheet from its first.
};

/// The sheet of an .xlsx file that has this name or number; or else the first visible one that
/// looks like a table. Python's openpyxl reads the file, in a process of its own.
SheetText read_sheet(const std::string& path, const std::optional<std::string>& sheet);

}  // namespace querist::tables
