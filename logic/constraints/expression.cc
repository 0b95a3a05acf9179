#include "querist/logic/constraints/expression.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "querist/logic/random.h"

namespace querist {
namespace {

std::vector<std::optional<Value>> listed_numbers(const Feature& feature) {
  std::vector<std::optional<Value>> numbers;
  if (feature.kind == FeatureKind::kInteger || feature.kind == FeatureKind::kBoolean)
    return numbers;
  for (Value value = 0; value <= feature.max; ++value) numbers.push_back(feature.number_of(value));
  return numbers;
}

double bits_of(Value value) {
  return std::log2(std::max(1.0, std::abs(static_cast<double>(value))));
}

}  // namespace

ValueNumbers::ValueNumbers(const Feature& feature) : ValueNumbers(listed_numbers(feature)) {
  values_ = {feature.min, feature.max};
  if (is_identity()) first_number_ = feature.first_number();
}

ValueNumbers::ValueNumbers(std::vector<std::optional<Value>> listed)
    : values_{0, static_cast<Value>(listed.size()) - 1}, listed_(std::move(listed)) {
  const auto first = std::ranges::find_if(listed_, &std::optional<Value>::has_value);
  first_number_ = first - listed_.begin();
  ascends_ = std::is_sorted(first, listed_.end());
}

std::optional<Interval> ValueNumbers::listed_range_of(const Interval& values) const {
  std::optional<Interval> range;
  const Value first = std::max(values.min, first_number_);
  const Value step = ascends_ ? std::max<Value>(values.max - first, 1) : 1;
  for (Value value = first; value <= values.max; value += step) {
    const std::optional<Value> number = at(value);
    if (!number) continue;
    range = range ? Interval{std::min(range->min, *number), std::max(range->max, *number)}
                  : Interval{*number, *number};
  }
  return range;
}

bool ValueNumbers::has_name_in(const Interval& values) const {
  if (values.min < first_number_) return true;
  return !ascends_ && std::any_of(listed_.begin() + values.min, listed_.begin() + values.max + 1,
                                  [](const std::optional<Value>& number) { return !number; });
}

ValueSet ValueNumbers::values_within(const Interval& numbers) const {
  if (is_identity()) {
    return ValueSet::between(std::max(numbers.min, first_number_),
                             std::min(numbers.max, values_.max));
  }
  std::vector<Value> values;
  for (Value value = 0; value <= values_.max; ++value) {
    const std::optional<Value> number = at(value);
    if (number && numbers.min <= *number && *number <= numbers.max) values.push_back(value);
  }
  return ValueSet::of(values);
}

ValueSet ValueNumbers::with_numbers() const {
  return values_within({std::numeric_limits<Value>::min(), std::numeric_limits<Value>::max()});
}

Expression::Expression(Value constant) : constant_(constant), bits_(bits_of(constant)) {}

Expression Expression::of(std::size_t feature, const Schema& schema) {
  Expression number = ranked(feature, ValueNumbers(schema[feature]));
  number.kind_ = Kind::kNumber;
  return number;
}

Expression Expression::ranked(std::size_t feature, ValueNumbers ranks) {
  const Interval range = ranks.range_of(ranks.values()).value_or(Interval{});
  Expression rank;
  rank.kind_ = Kind::kRank;
  rank.feature_ = feature;
  rank.bits_ = std::max(bits_of(range.min), bits_of(range.max));
  rank.numbers_ = std::make_shared<const ValueNumbers>(std::move(ranks));
  return rank;
}

Expression Expression::of(Kind kind, Expression left, Expression right) {
  Expression whole;
  whole.kind_ = kind;
  whole.size_ = left.size_ + right.size_ + 1;
  const auto [fewer, more] = std::minmax(left.bits_, right.bits_);
  whole.bits_ = more + (kind == Kind::kProduct ? fewer : std::log2(1 + std::exp2(fewer - more)));
  whole.operands_ = std::make_shared<const std::vector<Expression>>(
      std::vector{std::move(left), std::move(right)});
  return whole;
}

void Expression::add_features_to(std::vector<std::size_t>& features) const {
  if (is_operation()) {
    left().add_features_to(features);
    right().add_features_to(features);
  } else if (is_feature()) {
    const auto place = std::ranges::lower_bound(features, feature_);
    if (place == features.end() || *place != feature_) features.insert(place, feature_);
  }
}

std::optional<Value> Expression::value_in(const Instance& instance) const {
  if (is_feature()) return numbers_->at(instance[feature_]);
  if (!is_operation()) return constant_;
  const std::optional<Value> x = left().value_in(instance);
  const std::optional<Value> y = right().value_in(instance);
  if (!x || !y) return std::nullopt;
  Value value = 0;
  bool overflows = false;
  switch (kind_) {
    case Kind::kSum: overflows = __builtin_add_overflow(*x, *y, &value); break;
    case Kind::kDifference: overflows = __builtin_sub_overflow(*x, *y, &value); break;
    case Kind::kProduct: overflows = __builtin_mul_overflow(*x, *y, &value); break;
    default: value = floor_remainder(*x, *y);
  }
  return overflows ? std::nullopt : std::optional(value);
}

std::strong_ordering Expression::operator<=>(const Expression& other) const {
  const auto own = std::tie(kind_, feature_, constant_) <=>
                   std::tie(other.kind_, other.feature_, other.constant_);
  if (std::is_neq(own) || operands_ == other.operands_) return own;
  const auto first = left() <=> other.left();
  return std::is_neq(first) ? first : right() <=> other.right();
}

std::uint64_t Expression::hash() const {
  const std::uint64_t own = mix(static_cast<std::uint64_t>(kind_), feature_);
  return is_operation() ? mix(mix(own, left().hash()), right().hash())
                        : mix(own, static_cast<std::uint64_t>(constant_));
}

Expression operator+(Expression left, Expression right) {
  return Expression::of(Expression::Kind::kSum, std::move(left), std::move(right));
}

Expression operator-(Expression left, Expression right) {
  return Expression::of(Expression::Kind::kDifference, std::move(left), std::move(right));
}

Expression operator*(Expression left, Expression right) {
  return Expression::of(Expression::Kind::kProduct, std::move(left), std::move(right));
}

Expression operator%(Expression left, Expression right) {
  return Expression::of(Expression::Kind::kRemainder, std::move(left), std::move(right));
}

}  // namespace querist
