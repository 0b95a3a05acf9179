#include "querist/logic/basis/columns.h"

namespace querist {

Columns::Columns(std::size_t attributes, std::span<const AttributeSet> rows)
    : all_rows_(AttributeSet::full(rows.size())), columns_(attributes, AttributeSet(rows.size())) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const std::size_t attribute : rows[i]) columns_[attribute].insert(i);
  }
}

AttributeSet Columns::rows_with(const AttributeSet& attributes) const {
  AttributeSet rows = all_rows_;
  for (const std::size_t attribute : attributes) rows &= columns_[attribute];
  return rows;
}

AttributeSet Columns::rows_breaking(const Rule& rule) const {
  AttributeSet rows = rows_with(rule.premise);
  if (!rule.impossible && !rows.empty()) rows -= rows_with(rule.conclusion);
  return rows;
}

std::optional<AttributeSet> Columns::close(const AttributeSet& attributes) const {
  const AttributeSet rows = rows_with(attributes);
  if (rows.empty()) return std::nullopt;
  AttributeSet shared = attributes;
  for (std::size_t attribute = 0; attribute < columns_.size(); ++attribute) {
    if (rows.is_subset_of(columns_[attribute])) shared.insert(attribute);
  }
  return shared;
}

}  // namespace querist
