#include "querist/learner/horn/positives.h"

namespace querist::horn {

void Positives::add(const Example& example) {
  const AttributeSet& certain = example.instance.true_attributes();
  const std::size_t bit = rows_.size() % AttributeSet::kWordBits;
  if (bit == 0) {
    for (auto& column : columns_) column.push_back(0);
  }
  for (const std::size_t attribute : certain) columns_[attribute].back() |= Word{1} << bit;
  rows_.push_back({PositiveBounds::of(example.instance), &example});
}

AttributeSet Positives::above(const AttributeSet& x) const {
  AttributeSet rows = AttributeSet::full(rows_.size());
  const auto words = rows.words();
  for (const std::size_t attribute : x) {
    for (std::size_t i = 0; i < words.size(); ++i) words[i] &= columns_[attribute][i];
  }
  return rows;
}

std::optional<AttributeSet> Positives::closure(const AttributeSet& x) const {
  const AttributeSet rows = above(x);
  if (rows.empty()) return std::nullopt;
  AttributeSet common = rows_[*rows.begin()].possible;
  for (const std::size_t row : rows) {
    common &= rows_[row].possible;
    if (common == x) break;
  }
  return common;
}

}  // namespace querist::horn
