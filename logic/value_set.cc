#include "querist/logic/value_set.h"

#include <algorithm>
#include <utility>

namespace querist {
namespace {

std::uint64_t width_of(const Interval& interval) {
  return static_cast<std::uint64_t>(interval.max - interval.min) + 1;
}

/// Null unless the interval is among the first few values.
const std::vector<Interval>* shared_interval(Value min, Value max) {
  constexpr Value kShared = 16;
  if (min < 0 || max >= kShared) return nullptr;
  // Never freed, so that it outlives every set.
  static const auto* const all = [] {
    auto* lists = new std::vector<std::vector<Interval>>();
    for (Value i = 0; i < kShared * kShared; ++i)
      lists->push_back({Interval{i / kShared, i % kShared}});
    return lists;
  }();
  return &(*all)[static_cast<std::size_t>((min * kShared) + max)];
}

}  // namespace

ValueSet ValueSet::holding(std::vector<Interval> intervals) {
  ValueSet set;
  if (intervals.size() == 1) set.shared_ = shared_interval(intervals[0].min, intervals[0].max);
  if (set.shared_ == nullptr) set.own_ = std::move(intervals);
  return set;
}

ValueSet ValueSet::merging(std::vector<Interval> intervals) {
  if (!std::ranges::is_sorted(intervals)) std::ranges::sort(intervals);
  std::size_t kept = 0;
  for (const Interval& next : intervals) {
    Interval& last = intervals[kept == 0 ? 0 : kept - 1];
    if (kept == 0 || (next.min > last.max && next.min - 1 > last.max)) {
      intervals[kept++] = next;
    } else {
      last.max = std::max(last.max, next.max);
    }
  }
  if (kept < intervals.size()) {
    intervals.resize(kept);
    intervals.shrink_to_fit();
  }
  return holding(std::move(intervals));
}

ValueSet ValueSet::of(const std::vector<Value>& values) {
  std::vector<Interval> points;
  points.reserve(values.size());
  for (const Value value : values) points.push_back({value, value});
  return merging(std::move(points));
}

ValueSet ValueSet::between(Value min, Value max) {
  ValueSet set;
  if (min > max) return set;
  set.shared_ = shared_interval(min, max);
  if (set.shared_ == nullptr) set.own_.push_back({min, max});
  return set;
}

std::uint64_t ValueSet::count() const {
  std::uint64_t total = 0;
  for (const Interval& interval : intervals()) total += width_of(interval);
  return total;
}

Value ValueSet::at(std::uint64_t index) const {
  auto interval = intervals().begin();
  for (; index >= width_of(*interval); ++interval) index -= width_of(*interval);
  return interval->min + static_cast<Value>(index);
}

std::vector<Value> ValueSet::values() const {
  std::vector<Value> all;
  for (const Interval& interval : intervals()) {
    for (Value value = interval.min; value <= interval.max; ++value) all.push_back(value);
  }
  return all;
}

ValueSet operator|(const ValueSet& a, const ValueSet& b) {
  std::vector<Interval> both = a.intervals();
  both.insert(both.end(), b.intervals().begin(), b.intervals().end());
  return ValueSet::merging(std::move(both));
}

ValueSet operator-(const ValueSet& a, const ValueSet& b) {
  std::vector<Interval> rest;
  for (Interval kept : a.intervals()) {
    bool is_left = true;
    for (auto cut = std::ranges::lower_bound(b.intervals(), kept.min, {}, &Interval::max);
         is_left && cut != b.intervals().end() && cut->min <= kept.max; ++cut) {
      if (cut->min > kept.min) rest.push_back({kept.min, cut->min - 1});
      is_left = cut->max < kept.max;
      if (is_left) kept.min = cut->max + 1;
    }
    if (is_left) rest.push_back(kept);
  }
  return ValueSet::holding(std::move(rest));
}

std::vector<Interval> stretches_of(const ValueSet& values, const Feature& feature) {
  if (feature.kind != FeatureKind::kInteger) return values.intervals();
  std::vector<Interval> stretches;
  for (auto [min, max] : values.intervals()) {
    for (; min < feature.first_number() && min <= max; ++min) stretches.push_back({min, min});
    if (min <= max) stretches.push_back({min, max});
  }
  return stretches;
}

}  // namespace querist
