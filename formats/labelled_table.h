#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/formats/table_file.h"

namespace querist {

/// The column of a table that waits for labels: that of `options.label`, or else one that is empty.
std::optional<std::string> column_for_labels(const std::string& path, const TableOptions& options);

/// A user's table as it was written, to be given back with a label in each row.
class LabelledTable {
 public:
  LabelledTable(const std::string& path, const TableOptions& options);

  /// `rows` are the table's, in order. Their labels go into the empty cells of column_for_labels(),
  /// or into a new column, and their notes into another. Every other cell stays as it is, except
  /// that one which a spreadsheet would run as a formula gets an apostrophe.
  [[nodiscard]] std::string csv(const std::vector<Example>& rows) const;

 private:
  struct Line {
    std::size_t number = 0;
    std::vector<std::string> cells;  ///< With their quotes and spaces.
  };

  void cut_into_lines(std::string_view text);

  char delimiter_ = ',';
  std::vector<Line> lines_;
  std::vector<std::size_t> row_places_;  // In `lines_`.
  std::size_t label_place_ = 0;          // The notes are in the last cell.
};

}  // namespace querist
