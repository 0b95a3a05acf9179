#include "querist/learner/constraints/relations/term.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace querist::constraints {
namespace {

using TermForm = TermShape::Form;

bool bounds_from_above(Sign sign) { return sign == Sign::kAtMost || sign == Sign::kBelow; }

/// The least k with `left <= k * right`, for a `right` that is not negative.
Value least_factor(Value left, Value right) {
  if (right == 0) return left > 0 ? NumberTerm::kAlways : NumberTerm::kNever;
  return (left / right) + (left % right > 0 ? 1 : 0);
}

/// `side <= bound + offset`, or with `direction` -1 the mirror image, `side >= bound - offset`.
Relation against_a_number(const Expression& side, Value bound, Value offset, Value direction,
                          bool is_quoted) {
  const LimitPrior natural;
  const bool is_strict =
      is_quoted ? offset == -1
                : natural.mass({offset + 1, offset + 1}) > 2 * natural.mass({offset, offset});
  const Sign sign = direction > 0 ? (is_strict ? Sign::kBelow : Sign::kAtMost)
                                  : (is_strict ? Sign::kAbove : Sign::kAtLeast);
  return {side, sign, Expression(bound + (direction * (offset + (is_strict ? 1 : 0))))};
}

}  // namespace

Value TermShape::measure(const Value* numbers) const {
  const Value lhs = left.at(numbers);
  const Value rhs = right.at(numbers);
  if (form == TermForm::kOffset) return lhs - rhs;
  if (form == TermForm::kFactor) {
    const Value strictness = sign == Sign::kBelow || sign == Sign::kAbove ? 1 : 0;
    return least_factor((bounds_from_above(sign) ? lhs : -lhs) + strictness, rhs);
  }
  if (sign == Sign::kPowerOfTwo)
    return lhs > 0 && std::has_single_bit(static_cast<std::uint64_t>(lhs)) ? 0 : 1;
  const bool is_equal = form == TermForm::kRemainder ? floor_remainder(lhs, rhs) == 0 : lhs == rhs;
  return is_equal == (sign == Sign::kEqual) ? 0 : 1;
}

Interval TermShape::limits() const {
  constexpr Interval kAny{NumberTerm::kNever, NumberTerm::kAlways};
  if (form == Form::kOffset) return kAny;
  if (form != Form::kFactor) return {0, 0};
  return bounds_from_above(sign) ? Interval{2, kAny.max} : Interval{kAny.min, -2};
}

bool NumberTerm::is_sound(const FeatureNumbers& numbers) const {
  std::array<double, TermShape::kMostVariables> peaks{};
  for (std::size_t i = 0; i < features.size(); ++i) {
    const Interval& range = numbers.ranges[features[i]];
    if (shape->form == TermForm::kFactor && range.min < 0) return false;
    peaks[i] = static_cast<double>(std::max(range.max, -range.min));
  }
  return shape->left.peak(peaks.data()) + shape->right.peak(peaks.data()) < 0x1p62;
}

Value NumberTerm::measure(const Value* row) const {
  std::array<Value, TermShape::kMostVariables> values;
  Value* next = values.data();
  for (const std::size_t feature : features) {
    if (row[feature] == kUnknownValue) return kNever;
    *next++ = row[feature];
  }
  return shape->measure(values.data());
}

Value NumberTerm::measure(const Instance& instance, const FeatureNumbers& numbers) const {
  std::array<Value, TermShape::kMostVariables> values;
  for (std::size_t i = 0; i < features.size(); ++i) {
    const std::optional<Value> number = numbers.of[features[i]].at(instance[features[i]]);
    if (!number) return kNever;
    values[i] = *number;
  }
  return shape->measure(values.data());
}

Interval NumberTerm::limits(const FeatureNumbers& numbers) const {
  if (shape->form == TermForm::kRemainder || shape->form == TermForm::kPlain) return {0, 0};
  Interval measures{kAlways, kNever};
  std::array<Value, TermShape::kMostVariables> values{};
  for (unsigned corner = 0; corner < 1U << features.size(); ++corner) {
    for (std::size_t i = 0; i < features.size(); ++i) {
      const Interval& range = numbers.ranges[features[i]];
      values[i] = ((corner >> i) & 1) != 0 ? range.max : range.min;
      if (shape->form == TermForm::kFactor) values[i] = std::max<Value>(values[i], 1);
    }
    const Value measure = shape->measure(values.data());
    measures = {std::min(measures.min, measure), std::max(measures.max, measure)};
  }
  return {std::max(measures.min, shape->limits().min),
          std::min(measures.max - 1, shape->limits().max)};
}

bool NumberTerm::is_a_range_in_disguise(const FeatureNumbers& numbers) const {
  constexpr Value kMostValuesLookedAt = 10'000;
  if (features.size() > 1) return false;
  const ValueNumbers& feature = numbers.of[features.front()];
  if (shape->form == TermForm::kOffset) return !feature.is_identity();
  int changes = -1;
  Value before = kNever;
  for (Value value = feature.values().min; value <= feature.values().max; ++value) {
    const std::optional<Value> number = feature.at(value);
    const Value now = number ? shape->measure(&*number) : before;
    changes += std::exchange(before, now) != now ? 1 : 0;
    if (changes > 2 || value - feature.values().min > kMostValuesLookedAt) return false;
  }
  return true;
}

LimitPrior NumberTerm::prior() const {
  return {shape->origin == TermShape::Origin::kTwoAmounts ||
          (shape->form == TermForm::kOffset && !shape->left.as_constant() &&
           !shape->right.as_constant())};
}

Conjunction NumberTerm::breach(Value limit, Conjunction guard, const Schema& schema) const {
  if (features.size() > 1 || shape->form != TermForm::kOffset)
    return breach_of(relation(limit, schema), normalised(guard, schema));
  const Feature& feature = schema[features.front()];
  guard.conditions.push_back(
      {features.front(), shape->right == 0
                             ? ValueSet::between(limit + 1, feature.max)
                             : ValueSet::between(feature.first_number(), -limit - 1)});
  return normalised(guard, schema);
}

Relation NumberTerm::relation(Value limit, const Schema& schema) const {
  std::vector<Expression> variables;
  for (const std::size_t feature : features) variables.push_back(Expression::of(feature, schema));
  const Expression left = shape->left.written(variables);
  const Expression right = shape->right.written(variables);
  switch (shape->form) {
    case TermForm::kPlain: return {left, shape->sign, right};
    case TermForm::kRemainder: return {left % right, shape->sign, Expression(0)};
    case TermForm::kFactor:
      return {left, shape->sign, (shape->right * std::abs(limit)).written(variables)};
    case TermForm::kOffset: break;
  }
  if (const auto bound = shape->right.as_constant())
    return against_a_number(left, *bound, limit, 1, prior().is_offset);
  if (const auto bound = shape->left.as_constant())
    return against_a_number(right, *bound, limit, -1, prior().is_offset);
  if (limit == 0 || limit == -1) return {left, limit == 0 ? Sign::kAtMost : Sign::kBelow, right};
  if (limit > 0) return {left, Sign::kAtMost, (shape->right + limit).written(variables)};
  return {(shape->left + -limit).written(variables), Sign::kAtMost, right};
}

}  // namespace querist::constraints
