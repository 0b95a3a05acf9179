#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "querist/logic/feature.h"

// A table of any format, before its columns have a meaning.
namespace querist::tables {

/// Each distinct text of a column is kept, and later understood, once.
struct Column {
  /// The place of `text` in `texts`, where it is added if it is new.
  std::uint32_t code_of(const std::string& text, std::size_t line);

  std::string name;
  std::vector<std::string> texts;
  std::vector<std::size_t> first_lines;  ///< For each text.
  std::optional<Feature> declared;       ///< Where the file says what the column holds.
  std::unordered_map<std::string, std::uint32_t> codes;
};

struct Grid {
  [[nodiscard]] std::uint32_t code(std::size_t row, std::size_t column) const {
    return codes[(row * columns.size()) + column];
  }

  std::string source;
  std::size_t header_line = 0;
  bool has_title = false;       ///< Lines above the header were passed over.
  bool has_semicolons = false;  ///< Between cells, as where the comma is the decimal sign.
  std::vector<Column> columns;
  std::size_t rows = 0;
  std::vector<std::uint32_t> codes;    ///< Row after row.
  std::vector<std::string> row_names;  ///< Where the format has a place for them.
};

Grid csv_grid(std::string_view text, const std::string& source,
              const std::vector<std::string>& expected_names);
Grid arff_grid(std::string_view text, const std::string& source);
Grid context_grid(std::string_view text, const std::string& source);

}  // namespace querist::tables
