#include "querist/logic/concepts/feature_column.h"

#include <algorithm>
#include <bit>
#include <set>

namespace querist {

FeatureColumn::FeatureColumn(std::span<const Example> rows, std::size_t feature) {
  constexpr std::size_t kMostRowSets = 32;  // Up to here they take no more room than places_.
  std::set<Value> distinct;
  for (const Example& row : rows) distinct.insert(row.instance[feature]);
  values_.assign(distinct.begin(), distinct.end());
  if (values_.size() <= kMostRowSets) rows_with_.assign(values_.size(), RowSet(rows.size()));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto place = static_cast<std::uint32_t>(
        std::ranges::lower_bound(values_, rows[row].instance[feature]) - values_.begin());
    if (rows_with_.empty()) {
      places_.push_back(place);
    } else {
      rows_with_[place].insert(row);
    }
  }
}

std::vector<std::size_t> FeatureColumn::counts(const RowSet& rows) const {
  std::vector<std::size_t> counts(values_.size());
  if (rows_with_.empty()) {
    for (const std::size_t row : rows) ++counts[places_[row]];
  }
  const auto words = rows.words();
  for (std::size_t i = 0; i < rows_with_.size(); ++i) {
    const auto with_value = rows_with_[i].words();
    for (std::size_t w = 0; w < words.size(); ++w) {
      const RowSet::Word both = words[w] & with_value[w];
      if (both != 0) counts[i] += static_cast<std::size_t>(std::popcount(both));
    }
  }
  return counts;
}

std::vector<Value> FeatureColumn::values_in(const RowSet& rows) const {
  const auto counted = rows_with_.empty() ? counts(rows) : std::vector<std::size_t>();
  std::vector<Value> seen;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (counted.empty() ? rows_with_[i].intersects(rows) : counted[i] > 0) {
      seen.push_back(values_[i]);
    }
  }
  return seen;
}

RowSet FeatureColumn::inside(RowSet rows, const ValueSet& allowed) const {
  const auto stays = [&](std::size_t place) { return allowed.contains(values_[place]); };
  if (rows_with_.empty()) {
    RowSet kept(rows.universe());
    for (const std::size_t row : rows) {
      if (stays(places_[row])) kept.insert(row);
    }
    return kept;
  }
  for (std::size_t i = 0; i < rows_with_.size(); ++i) {
    if (!stays(i)) rows -= rows_with_[i];
  }
  return rows;
}

std::uint64_t FeatureColumn::cost() const {
  constexpr std::uint64_t kOverhead = 16;
  return kOverhead +
         (rows_with_.empty() ? places_.size() : rows_with_.size() * rows_with_[0].words().size());
}

}  // namespace querist
