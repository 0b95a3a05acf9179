#include "querist/logic/basis/columns.h"

#include <algorithm>
#include <bit>

namespace querist {

Columns::Columns(std::size_t attributes, std::span<const AttributeSet> rows)
    : columns_(attributes) {
  possible_.reserve(rows.size() * AttributeSet::words_for(attributes));
  for (const AttributeSet& row : rows) add(row, row);
}

void Columns::add(const AttributeSet& certain, const AttributeSet& possible) {
  const std::size_t bit = size_++ % AttributeSet::kWordBits;
  if (bit == 0) {
    for (auto& words : columns_) words.push_back(0);
  }
  for (const std::size_t attribute : certain) columns_[attribute].back() |= Word{1} << bit;
  possible_.insert(possible_.end(), possible.words().begin(), possible.words().end());
}

AttributeSet Columns::rows_with(const AttributeSet& attributes) const {
  AttributeSet rows = AttributeSet::full(size_);
  const auto words = rows.words();
  for (const std::size_t attribute : attributes) {
    const Word* const has = columns_[attribute].data();
    Word left = 0;
    for (std::size_t i = 0; i < words.size(); ++i) left |= words[i] &= has[i];
    if (left == 0) break;
  }
  return rows;
}

AttributeSet Columns::rows_breaking(const Rule& rule) const {
  AttributeSet rows = rows_with(rule.premise);
  if (!rule.impossible && !rows.empty()) rows -= rows_with(rule.conclusion);
  return rows;
}

std::optional<AttributeSet> Columns::close(const AttributeSet& attributes) const {
  std::optional<AttributeSet> shared;
  // A word of rows at a time, since a few rows mostly settle it.
  for (std::size_t block = 0; block * AttributeSet::kWordBits < size_; ++block) {
    const std::size_t first = block * AttributeSet::kWordBits;
    Word rows =
        ~Word{0} >> (AttributeSet::kWordBits - std::min(AttributeSet::kWordBits, size_ - first));
    for (auto at = attributes.begin(); rows != 0 && at != AttributeSet::end(); ++at) {
      rows &= columns_[*at][block];
    }
    for (; rows != 0; rows &= rows - 1) {
      if (!shared) shared = AttributeSet::full(columns_.size());
      const auto words = shared->words();
      const std::size_t row = first + static_cast<std::size_t>(std::countr_zero(rows));
      for (std::size_t i = 0; i < words.size(); ++i)
        words[i] &= possible_[(row * words.size()) + i];
      if (*shared == attributes) return shared;
    }
  }
  return shared;
}

}  // namespace querist
