#include "querist/learner/constraints/relations/numbers.h"

#include <algorithm>

namespace querist::constraints {
namespace {

/// Of the first few thousand.
Value most_divisible_value(const ValueNumbers& feature) {
  constexpr Value kValuesLookedAt = 6000;
  constexpr Value kLargestDivisor = 32;
  std::pair<int, Value> best{-1, feature.values().min};
  const Value last = std::min(feature.values().max, best.second + kValuesLookedAt);
  for (Value value = best.second; value <= last; ++value) {
    const Value number = feature.at(value).value_or(0);
    int divisors = 0;
    for (Value divisor = 2; divisor <= kLargestDivisor && number != 0; ++divisor)
      divisors += number % divisor == 0 ? 1 : 0;
    best = std::max(best, {divisors, value});
  }
  return best.second;
}

}  // namespace

std::vector<Value> round_values(const ValueNumbers& feature, const Interval& values) {
  constexpr Value kMostMultiples = 6;
  const std::optional<Interval> range = feature.range_of(values);
  if (!range) return {};
  std::vector<Value> numbers;
  for (const Value base : {2, 10}) {
    const Value peak = std::max(range->max, -range->min);
    for (Value power = 1; power <= peak / base;) numbers.push_back(power *= base);
    Value step = base;
    while (range->max / step - range->min / step > kMostMultiples) step *= base;
    for (Value i = range->min / step; i <= range->max / step; ++i) numbers.push_back(i * step);
  }
  ValueSet round;
  for (const Value number : numbers) round = round | feature.values_within({number, number});
  return (round & ValueSet::between(values.min, values.max)).values();
}

FeatureNumbers::FeatureNumbers(const Schema& schema, bool relates)
    : round(schema.size()), most_divisible(schema.size()) {
  for (std::size_t i = 0; i < schema.size(); ++i) {
    const Interval values{schema[i].min, schema[i].max};
    const Interval range = of.emplace_back(schema[i]).range_of(values).value_or(Interval{});
    ranges.push_back(range);
    if (!relates || !schema[i].is_numeric() || range.min == range.max) continue;
    features.push_back(i);
    round[i] = round_values(of[i], values);
    most_divisible[i] = most_divisible_value(of[i]);
  }
}

std::vector<Value> FeatureNumbers::row_of(const Instance& instance) const {
  std::vector<Value> row(features.empty() ? 0 : instance.size());
  for (std::size_t i = 0; i < row.size(); ++i)
    row[i] = of[i].at(instance[i]).value_or(kUnknownValue);
  return row;
}

}  // namespace querist::constraints
