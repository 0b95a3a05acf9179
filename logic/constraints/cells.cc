#include "querist/logic/constraints/cells.h"

#include <algorithm>
#include <set>

namespace querist {
namespace {

/// For each feature, the values at which a condition begins or ceases to hold.
std::vector<std::set<Value>> borders_of(const Schema& schema, const Constraints& constraints) {
  std::vector<std::set<Value>> borders(schema.size());
  for (const Conjunction& never : constraints.forbidden) {
    for (const auto& [feature, values] : never.conditions) {
      for (const Interval& interval : values.intervals()) {
        borders[feature].insert({interval.min, interval.max + 1});
      }
    }
  }
  return borders;
}

std::vector<Interval> cut_at(const Feature& feature, const std::set<Value>& starts) {
  std::vector<Interval> cells{{feature.min, feature.max}};
  for (const Value start : starts) {
    if (start <= feature.min || start > feature.max) continue;
    cells.back().max = start - 1;
    cells.push_back({start, feature.max});
  }
  return cells;
}

}  // namespace

std::size_t cell_of(const std::vector<Interval>& cells, Value value) {
  return static_cast<std::size_t>(std::ranges::lower_bound(cells, value, {}, &Interval::max) -
                                  cells.begin());
}

Cells cells_between_borders(const Schema& schema, const Constraints& constraints) {
  const auto borders = borders_of(schema, constraints);
  Cells cells;
  for (std::size_t i = 0; i < schema.size(); ++i) cells.push_back(cut_at(schema[i], borders[i]));
  return cells;
}

Cells cells_to_cover(const Schema& schema, const Constraints& constraints,
                     std::uint64_t most_values, std::uint64_t parts) {
  const auto borders = borders_of(schema, constraints);
  Cells cells;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    const Feature& feature = schema[i];
    std::set<Value> starts = borders[i];
    if (!feature.is_ordered() || feature.value_count() <= most_values) {
      for (Value value = feature.min; value <= feature.max; ++value) starts.insert(value);
    } else if (parts > 1) {
      for (const Value border : borders[i]) starts.insert({border - 1, border + 1});
      const auto width = static_cast<Value>((feature.value_count() + parts - 1) / parts);
      for (Value start = feature.min; start <= feature.max; start += width) starts.insert(start);
    }
    const Value first = feature.lowest();
    for (Value value = feature.min; value <= first; ++value) starts.insert(value + 1);
    starts.insert(feature.max);
    cells.push_back(cut_at(feature, starts));
  }
  return cells;
}

}  // namespace querist
