#include "querist/logic/value_set.h"

#include <algorithm>

namespace querist {
namespace {

std::uint64_t width_of(const Interval& interval) {
  return static_cast<std::uint64_t>(interval.max - interval.min) + 1;
}

}  // namespace

ValueSet ValueSet::merging(std::vector<Interval> intervals) {
  std::ranges::sort(intervals);
  ValueSet merged;
  for (const Interval& next : intervals) {
    if (merged.empty() || (next.min > merged.max() && next.min - 1 > merged.max())) {
      merged.intervals_.push_back(next);
    } else {
      merged.intervals_.back().max = std::max(merged.max(), next.max);
    }
  }
  return merged;
}

ValueSet ValueSet::of(const std::vector<Value>& values) {
  std::vector<Interval> points;
  points.reserve(values.size());
  for (const Value value : values) points.push_back({value, value});
  return merging(std::move(points));
}

ValueSet ValueSet::between(Value min, Value max) {
  ValueSet set;
  if (min <= max) set.intervals_.push_back({min, max});
  return set;
}

bool ValueSet::contains(Value value) const {
  const auto first = std::ranges::lower_bound(intervals_, value, {}, &Interval::max);
  return first != intervals_.end() && first->min <= value;
}

std::uint64_t ValueSet::count() const {
  std::uint64_t total = 0;
  for (const Interval& interval : intervals_) total += width_of(interval);
  return total;
}

Value ValueSet::at(std::uint64_t index) const {
  auto interval = intervals_.begin();
  for (; index >= width_of(*interval); ++interval) index -= width_of(*interval);
  return interval->min + static_cast<Value>(index);
}

std::vector<Value> ValueSet::values() const {
  std::vector<Value> all;
  for (const Interval& interval : intervals_) {
    for (Value value = interval.min; value <= interval.max; ++value) all.push_back(value);
  }
  return all;
}

ValueSet operator|(const ValueSet& a, const ValueSet& b) {
  std::vector<Interval> both = a.intervals_;
  both.insert(both.end(), b.intervals_.begin(), b.intervals_.end());
  return ValueSet::merging(std::move(both));
}

ValueSet operator-(const ValueSet& a, const ValueSet& b) {
  ValueSet rest;
  for (Interval kept : a.intervals_) {
    bool is_left = true;
    for (auto cut = std::ranges::lower_bound(b.intervals_, kept.min, {}, &Interval::max);
         is_left && cut != b.intervals_.end() && cut->min <= kept.max; ++cut) {
      if (cut->min > kept.min) rest.intervals_.push_back({kept.min, cut->min - 1});
      is_left = cut->max < kept.max;
      if (is_left) kept.min = cut->max + 1;
    }
    if (is_left) rest.intervals_.push_back(kept);
  }
  return rest;
}

}  // namespace querist
