#pragma once

#include <optional>
#include <span>
#include <vector>

#include "querist/logic/horn/horn.h"

namespace querist {

/// Rows of attributes, stored by column. A set of rows is an AttributeSet over their numbers.
class Columns {
 public:
  Columns(std::size_t attributes, std::span<const AttributeSet> rows);

  [[nodiscard]] AttributeSet rows_with(const AttributeSet& attributes) const;
  [[nodiscard]] AttributeSet rows_breaking(const Rule& rule) const;
  /// What all the rows with these attributes share, if there is such a row.
  [[nodiscard]] std::optional<AttributeSet> close(const AttributeSet& attributes) const;

 private:
  AttributeSet all_rows_;
  std::vector<AttributeSet> columns_;
};

}  // namespace querist
