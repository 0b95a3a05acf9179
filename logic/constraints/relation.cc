// A box is judged by interval arithmetic (Moore, 1966): in 64 bits where nothing can overflow, and
// otherwise in numbers of any size.
#include "querist/logic/constraints/relation.h"

#include <gmpxx.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <string>

#include "querist/logic/random.h"

namespace querist {
namespace {

template <typename Number>
struct NumberRange {
  [[nodiscard]] bool is_single() const { return min == max; }

  Number min;
  Number max;
};

template <typename Number>
NumberRange<Number> product_range(const NumberRange<Number>& x, const NumberRange<Number>& y) {
  if (x.min >= 0 && y.min >= 0) return {x.min * y.min, x.max * y.max};
  const auto [min, max] =
      std::minmax<Number>({x.min * y.min, x.min * y.max, x.max * y.min, x.max * y.max});
  return {min, max};
}

template <typename Number>
NumberRange<Number> remainder_range(const NumberRange<Number>& x, const NumberRange<Number>& y) {
  if (y.is_single()) {
    const Number first = floor_remainder(x.min, y.min);
    const Number last = x.is_single() ? first : floor_remainder(x.max, y.min);
    if (last - first == x.max - x.min) return {first, last};
  } else if (x.min >= 0 && y.min > 0) {
    const Number quotient = x.min / y.max;
    if (quotient == x.max / y.min) return {x.min - (quotient * y.max), x.max - (quotient * y.min)};
  }
  NumberRange<Number> rest{std::min<Number>(0, y.min + 1), std::max<Number>(0, y.max - 1)};
  if (y.min > 0 || y.max < 0) return rest;
  return {std::min(rest.min, x.min), std::max(rest.max, x.max)};
}

template <typename Number>
Label has_power_of_two(const NumberRange<Number>& x) {
  if (x.is_single()) return label_of(x.min > 0 && Number(x.min & Number(x.min - 1)) == 0);
  Number power = 1;
  while (power < x.min) power *= 2;
  return power <= x.max ? Label::kUnknown : Label::kNegative;
}

Label settled(bool is_sure, bool is_possible) {
  return is_sure || !is_possible ? label_of(is_sure) : Label::kUnknown;
}

template <typename Number>
Label compare_ranges(const NumberRange<Number>& x, Sign sign, const NumberRange<Number>& y) {
  const bool overlap = x.min <= y.max && y.min <= x.max;
  const bool are_same = overlap && x.is_single() && y.is_single();
  switch (sign) {
    case Sign::kAtMost: return settled(x.max <= y.min, x.min <= y.max);
    case Sign::kAbove: return settled(x.min > y.max, x.max > y.min);
    case Sign::kAtLeast: return settled(x.min >= y.max, x.max >= y.min);
    case Sign::kBelow: return settled(x.max < y.min, x.min < y.max);
    case Sign::kEqual: return settled(are_same, overlap);
    case Sign::kUnequal: return settled(!overlap, !are_same);
    case Sign::kPowerOfTwo: return has_power_of_two(x);
    case Sign::kNoPowerOfTwo: break;
  }
  const Label power = has_power_of_two(x);
  return settled(power == Label::kNegative, power != Label::kPositive);
}

/// `values_of` gives the interval of values of a feature's expression.
template <typename Number, typename ValuesOf>
class BoxJudge {
 public:
  explicit BoxJudge(const ValuesOf& values_of) : values_of_(values_of) {}

  Label judge(const Relation& relation) {
    const Label label =
        compare_ranges(range_of(relation.left), relation.sign, range_of(relation.right));
    if (has_only_names_) return Label::kNegative;
    return has_a_name_ && label == Label::kPositive ? Label::kUnknown : label;
  }

 private:
  NumberRange<Number> range_of(const Expression& expression) {
    if (expression.is_feature()) {
      const Interval values = values_of_(expression);
      const std::optional<Interval> numbers = expression.numbers().range_of(values);
      has_only_names_ = has_only_names_ || !numbers;
      has_a_name_ = has_a_name_ || expression.numbers().has_name_in(values);
      return numbers ? NumberRange<Number>{numbers->min, numbers->max} : NumberRange<Number>{0, 0};
    }
    if (!expression.is_operation()) return {expression.constant(), expression.constant()};
    const NumberRange<Number> x = range_of(expression.left());
    const NumberRange<Number> y = range_of(expression.right());
    switch (expression.kind()) {
      case Expression::Kind::kSum: return {x.min + y.min, x.max + y.max};
      case Expression::Kind::kDifference: return {x.min - y.max, x.max - y.min};
      case Expression::Kind::kProduct: return product_range(x, y);
      default: return remainder_range(x, y);
    }
  }

  const ValuesOf& values_of_;
  bool has_a_name_ = false;
  bool has_only_names_ = false;
};

template <typename ValuesOf>
Label judge_box(const Relation& relation, const ValuesOf& values_of) {
  return relation.left.is_small() && relation.right.is_small()
             ? BoxJudge<Value, ValuesOf>(values_of).judge(relation)
             : BoxJudge<mpz_class, ValuesOf>(values_of).judge(relation);
}

std::optional<std::vector<long double>> decimals_of(const Feature& feature) {
  std::vector<long double> decimals;
  for (const std::string& name : feature.values) {
    const char* const end = name.data() + name.size();
    const auto read =
        std::from_chars(name.data(), end, decimals.emplace_back(), std::chars_format::fixed);
    if (read.ec != std::errc() || read.ptr != end || name.back() > '9') return std::nullopt;
  }
  return decimals;
}

/// Each key's place among the keys of both lists.
template <typename Key>
ValueNumbers ranks_among(const std::vector<Key>& own, const std::vector<Key>& other) {
  std::map<Key, Value> ranks;
  for (const Key& key : own) ranks.try_emplace(key);
  for (const Key& key : other) ranks.try_emplace(key);
  for (Value next = 0; auto& each : ranks) each.second = next++;
  std::vector<std::optional<Value>> listed;
  listed.reserve(own.size());
  for (const Key& key : own) listed.emplace_back(ranks.at(key));
  return ValueNumbers(std::move(listed));
}

}  // namespace

std::optional<Relation> Relation::between(std::size_t left, Sign sign, std::size_t right,
                                          const Schema& schema) {
  const Feature& a = schema[left];
  const Feature& b = schema[right];
  const auto counts = [](const Feature& f) {
    return f.kind == FeatureKind::kBoolean || f.is_numeric();
  };
  if (counts(a) && counts(b)) {
    return Relation{Expression::of(left, schema), sign, Expression::of(right, schema)};
  }
  const auto is_listed = [](const Feature& f) {
    return f.kind == FeatureKind::kNominal || f.kind == FeatureKind::kOrdinal;
  };
  if (!is_listed(a) || !is_listed(b)) return std::nullopt;
  const auto by = [&](const auto& of_a, const auto& of_b) {
    return Relation{Expression::ranked(left, ranks_among(of_a, of_b)), sign,
                    Expression::ranked(right, ranks_among(of_b, of_a))};
  };
  if (const auto x = decimals_of(a), y = decimals_of(b); x && y) return by(*x, *y);
  if (a.is_ordered() && b.is_ordered() && a.values == b.values) {
    const std::vector<Value> places = ValueSet::all_of(a).values();
    return by(places, places);
  }
  if (sign == Sign::kEqual || sign == Sign::kUnequal) return by(a.values, b.values);
  return std::nullopt;
}

Relation Relation::negated() const {
  return {left, static_cast<Sign>(static_cast<unsigned>(sign) ^ 1U), right};
}

std::vector<std::size_t> Relation::features() const {
  std::vector<std::size_t> all;
  left.add_features_to(all);
  right.add_features_to(all);
  return all;
}

std::uint64_t Relation::hash() const {
  return mix(mix(left.hash(), static_cast<std::uint64_t>(sign)), right.hash());
}

Label classify(const Relation& relation, const Instance& instance) {
  const std::optional<Value> x = relation.left.value_in(instance);
  const std::optional<Value> y = relation.right.value_in(instance);
  if (x && y) return compare_ranges<Value>({*x, *x}, relation.sign, {*y, *y});
  return judge_box(relation, [&](const Expression& feature) {
    const Value value = instance[feature.feature()];
    return value == kUnknownValue ? feature.numbers().values() : Interval{value, value};
  });
}

Label classify(const Relation& relation, std::span<const Interval> box) {
  return judge_box(relation, [&](const Expression& feature) { return box[feature.feature()]; });
}

}  // namespace querist
