#pragma once

#include <optional>
#include <string_view>

#include "querist/formats/tables/grid.h"

namespace querist::tables {

/// A blank, `.` or `-`.
bool is_no_cross(std::string_view text);
/// A tick or a cross, of any shape.
bool is_mark(std::string_view text);

/// What ticks, crosses and blanks mean in one table. Among blanks a cross is a yes, and a blank a
/// no. Beside ticks a cross is a no, and a blank is unknown.
class Marks {
 public:
  explicit Marks(const Grid& grid);

  /// Whether any column has marks, and nothing else but blanks.
  [[nodiscard]] bool are_used() const { return are_used_; }
  /// Whether they are, and this column has nothing but marks and blanks.
  [[nodiscard]] bool fill(const Column& column) const;
  /// For each text of the column, as truth_in() but with the marks read as in this table.
  [[nodiscard]] std::vector<std::optional<bool>> truths(const Column& column) const;
  /// Warns where a cross could be read either way.
  void warn_if_in_doubt(const Grid& grid) const;

 private:
  [[nodiscard]] bool says_yes(std::string_view text) const;

  bool are_used_ = false;
  bool has_ticks_ = false;
  bool has_both_in_a_column_ = false;
  bool rings_are_ticks_ = false;  // ○ beside ×, as in Japan.
};

}  // namespace querist::tables
