#pragma once

#include <algorithm>
#include <vector>

#include "querist/logic/constraints/expression.h"

namespace querist::constraints {

/// The values of `feature` within `values` whose numbers people like to choose: the powers of 2 and
/// of 10, and a few multiples of the highest such powers. Ascending.
std::vector<Value> round_values(const ValueNumbers& feature, const Interval& values);

/// The features that relations may be about, and the numbers that their values stand for.
struct FeatureNumbers {
  /// Without `relates`, no feature counts as a number.
  FeatureNumbers(const Schema& schema, bool relates);

  [[nodiscard]] bool has(std::size_t feature) const {
    return std::ranges::binary_search(features, feature);
  }
  /// The number of each value, or kUnknownValue for a name. Empty where there are no numbers.
  [[nodiscard]] std::vector<Value> row_of(const Instance& instance) const;
  /// Those of `some` that it has.
  [[nodiscard]] std::vector<std::size_t> among(std::vector<std::size_t> some) const {
    std::erase_if(some, [&](std::size_t feature) { return !has(feature); });
    return some;
  }

  std::vector<std::size_t> features;  ///< Ascending.
  std::vector<ValueNumbers> of;       ///< These four have an entry for each feature of the schema.
  std::vector<Interval> ranges;
  std::vector<std::vector<Value>> round;
  std::vector<Value> most_divisible;  ///< A value whose number has many small divisors.
};

}  // namespace querist::constraints
