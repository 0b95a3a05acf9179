#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

#include "querist/logic/feature.h"
#include "querist/logic/random.h"

namespace querist {

/// Both ends are included.
struct Interval {
  auto operator<=>(const Interval&) const = default;

  Value min = 0;
  Value max = 0;
};

/// Some values of one feature, kept as ascending intervals with gaps between them.
class ValueSet {
 public:
  ValueSet() = default;
  static ValueSet of(const std::vector<Value>& values);
  /// The intervals may overlap, and come in any order.
  static ValueSet merging(std::vector<Interval> intervals);
  /// Empty where `min` is above `max`.
  static ValueSet between(Value min, Value max);
  static ValueSet all_of(const Feature& feature) { return between(feature.min, feature.max); }

  [[nodiscard]] const std::vector<Interval>& intervals() const {
    return shared_ != nullptr ? *shared_ : own_;
  }
  [[nodiscard]] bool empty() const { return intervals().empty(); }
  [[nodiscard]] bool contains(Value value) const {
    const std::vector<Interval>& all = intervals();
    if (all.size() == 1) return all.front().min <= value && value <= all.front().max;
    const auto first = std::ranges::lower_bound(all, value, {}, &Interval::max);
    return first != all.end() && first->min <= value;
  }
  [[nodiscard]] bool is_subset_of(const ValueSet& other) const { return (*this - other).empty(); }
  [[nodiscard]] std::uint64_t count() const;
  /// The least and the greatest value, and the `index`th from the least; each must exist.
  [[nodiscard]] Value min() const { return intervals().front().min; }
  [[nodiscard]] Value max() const { return intervals().back().max; }
  [[nodiscard]] Value at(std::uint64_t index) const;
  /// Lists every value: not for the range of an integer feature.
  [[nodiscard]] std::vector<Value> values() const;

  friend ValueSet operator|(const ValueSet& a, const ValueSet& b);
  friend ValueSet operator-(const ValueSet& a, const ValueSet& b);
  friend ValueSet operator&(const ValueSet& a, const ValueSet& b) { return a - (a - b); }
  bool operator==(const ValueSet& other) const { return intervals() == other.intervals(); }
  std::strong_ordering operator<=>(const ValueSet& other) const {
    return intervals() <=> other.intervals();
  }

 private:
  static ValueSet holding(std::vector<Interval> intervals);

  std::vector<Interval> own_;
  // Most sets are one interval of the first few values. Those are made once, and copied for free.
  const std::vector<Interval>* shared_ = nullptr;
};

/// Uniform among `values`, which must not be empty.
inline Value draw_from(const ValueSet& values, Random& random) {
  return values.at(random.below(values.count()));
}

/// The intervals of `values`, but with each name beside a range as an interval of its own.
std::vector<Interval> stretches_of(const ValueSet& values, const Feature& feature);

}  // namespace querist
