#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>
#include <vector>

#include "querist/logic/constraints/relation_parts.h"
#include "querist/logic/limits.h"
#include "querist/logic/random.h"

// Random relations, and a judge of them that shares no arithmetic with the library.
namespace querist::testing {

/// A feature with numbers: around 0, near a limit, listed in or out of order, or beside a name.
inline Feature any_numeric_feature(const std::string& name, Value width, Random& random) {
  const Value low = random.between(-width / 2, 1);
  switch (random.below(8)) {
    case 0: return Feature::integer(name, limits::kInteger - width, limits::kInteger);
    case 1: return Feature::integer(name, -limits::kInteger, width - limits::kInteger);
    case 2: return Feature::integer(name, low, low + width, {"auto"});
    case 3: return Feature::ordinal(name, {"-4", "0", "2", "16"});
    case 4: return Feature::nominal(name, {"8", "none", "-3", "1"});
    default: return Feature::integer(name, low, low + width);
  }
}

inline Expression any_expression(const Schema& schema, std::uint64_t depth, Random& random) {
  if (depth > 0) {
    const auto kind = static_cast<Expression::Kind>(static_cast<int>(Expression::Kind::kSum) +
                                                    random.between(0, 3));
    const Expression left = any_expression(schema, random.below(depth), random);
    return Expression::of(kind, left, any_expression(schema, random.below(depth), random));
  }
  return random.chance(0.75) ? Expression::of(random.below(schema.size()), schema)
                             : Expression(random.between(-3, 6));
}

/// Each feature of the schema is numeric or Boolean.
inline Relation any_relation(const Schema& schema, Random& random) {
  const Expression left = any_expression(schema, random.below(3), random);
  const Expression right = any_expression(schema, random.below(2), random);
  return relation_of(left, static_cast<Sign>(random.below(8)), right, schema);
}

inline std::optional<mpz_class> exact_value(const Expression& expression,
                                            const Instance& instance) {
  if (expression.is_feature()) {
    const auto number = expression.numbers().at(instance[expression.feature()]);
    return number ? std::optional(mpz_class(*number)) : std::nullopt;
  }
  if (!expression.is_operation()) return mpz_class(expression.constant());
  const auto x = exact_value(expression.left(), instance);
  const auto y = exact_value(expression.right(), instance);
  if (!x || !y) return std::nullopt;
  if (expression.kind() == Expression::Kind::kSum) return mpz_class(*x + *y);
  if (expression.kind() == Expression::Kind::kDifference) return mpz_class(*x - *y);
  if (expression.kind() == Expression::Kind::kProduct) return mpz_class(*x * *y);
  mpz_class rest = *x;
  if (*y != 0) mpz_fdiv_r(rest.get_mpz_t(), x->get_mpz_t(), y->get_mpz_t());
  return rest;
}

inline bool meets_exactly(const Relation& relation, const Instance& instance) {
  const auto x = exact_value(relation.left, instance);
  const auto y = exact_value(relation.right, instance);
  if (!x || !y) return false;
  const bool is_power = *x > 0 && mpz_popcount(x->get_mpz_t()) == 1;
  const std::vector<bool> by_sign = {*x <= *y, *x > *y,  *x >= *y, *x < *y,
                                     *x == *y, *x != *y, is_power, !is_power};
  return by_sign[static_cast<std::size_t>(relation.sign)];
}

}  // namespace querist::testing
