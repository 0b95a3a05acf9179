#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "querist/formats/table_file.h"
#include "querist/formats/tables/packed.h"

// A table of any format, before its columns have a meaning.
namespace querist::tables {

/// Each distinct text of a column is kept, and later understood, once.
struct Column {
  /// One whose codes are 0 for no, 1 for yes and 2 for unknown.
  static Column of_crosses(const std::string& name);

  /// Adds the next row's cell.
  void add(std::string_view text, std::size_t line) {
    const std::uint32_t code = index.place_of(text, texts);
    if (code == first_lines.size()) first_lines.push_back(static_cast<std::uint32_t>(line));
    codes.push_back(code);
  }
  [[nodiscard]] std::string_view cell(std::size_t row) const { return texts[codes[row]]; }
  /// For each text, the rows that have it among the first `rows`.
  [[nodiscard]] std::vector<std::uint32_t> counts(std::size_t rows) const;
  /// Whether `text` stands for no value in a column of words.
  [[nodiscard]] bool is_unknown(std::string_view text) const;

  std::string name;
  std::optional<Feature> declared;   ///< Where the file says what the column holds.
  bool is_literal = false;           ///< The file says that its texts are names, even `01` and `?`.
  bool has_numbers_as_text = false;  ///< As a workbook may store them.
  TextList texts;
  std::vector<std::uint32_t> first_lines;  ///< For each text.
  PackedCodes codes;                       ///< For each row, the place of its text.
  TextIndex index;                         ///< Only while cells are added.
};

struct Grid {
  std::string source;
  std::size_t header_line = 0;  ///< Only a sheet has one.
  std::size_t first_line = 0;   ///< These two: of a sheet's rows.
  std::size_t last_line = 0;
  std::size_t blank_line = 0;   ///< The first row of empty cells, which was passed over.
  bool has_title = false;       ///< Lines above the header were passed over.
  bool has_semicolons = false;  ///< Between cells, as where the comma is the decimal sign.
  std::vector<Column> columns;
  std::size_t rows = 0;
  TextList row_names;  ///< Where the format has a place for them.
};

/// The most cells of a format in which a short line stands for a long row.
void check_cells(std::size_t rows, std::size_t columns, std::string_view source, std::size_t line);

/// CSV, with its delimiter found unless one is given.
Grid csv_grid(std::string_view text, const std::string& source, const TableOptions& options,
              std::optional<char> delimiter = {});
Grid pairs_grid(std::string_view text, const std::string& source,
                std::optional<char> delimiter = {});
Grid arff_grid(std::string_view text, const std::string& source);
Grid context_grid(std::string_view text, const std::string& source);
Grid conexp_grid(std::string_view text, const std::string& source,
                 const std::optional<std::string>& context);

/// These two tell the format by the name and the content.
Grid parse_grid(std::string_view text, const std::string& source, const TableOptions& options);
Grid read_grid(const std::string& path, const TableOptions& options);

/// Leaves out a sheet's last row where it holds the totals, and warns of rows that may.
void drop_totals(Grid& grid);

}  // namespace querist::tables
