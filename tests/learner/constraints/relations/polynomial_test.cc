#include "querist/learner/constraints/relations/polynomial.h"

#include <gtest/gtest.h>

#include "querist/learner/constraints/relations/polynomial_fit.h"
#include "querist/logic/constraints/row_packing.h"

namespace querist::constraints::polynomial_test {
namespace {

Schema five_numbers() {
  Schema schema;
  for (const char* name : {"a", "b", "c", "d", "e"})
    schema.push_back(Feature::integer(name, -9, 40));
  return schema;
}

std::vector<Expression> variables_of(const Schema& schema) {
  std::vector<Expression> variables;
  for (std::size_t i = 0; i < schema.size(); ++i) variables.push_back(Expression::of(i, schema));
  return variables;
}

/// A product of two sums of two.
Polynomial drawn_polynomial(Random& random) {
  const auto summand = [&] {
    Polynomial product = random.between(1, 6);
    if (random.chance(0.2)) product = product * -1;
    for (auto degree = random.below(3); degree > 0; --degree)
      product = product * Polynomial::variable(random.below(5));
    return product;
  };
  Polynomial product = 1;
  for (int factor = 0; factor < 2; ++factor) {
    const Polynomial first = summand();
    product = product * (first + summand());
  }
  return product;
}

TEST(Polynomial, HasTheSameValueAsItIsWritten) {
  const Schema schema = five_numbers();
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    const Polynomial polynomial = drawn_polynomial(random) + (i % 2);
    const Instance point = random_instance(schema, random);
    ASSERT_EQ(polynomial.written(variables_of(schema)).value_in(point),
              polynomial.at(point.values().data()));
  }
}

TEST(Polynomial, IsWrittenAsAProductWhereItIsOne) {
  const std::vector<Expression> v = variables_of(five_numbers());
  const auto x = Polynomial::variable;
  EXPECT_EQ((((x(0) * x(1)) + 3) * (x(2) + (2 * x(3)))).written(v),
            ((v[0] * v[1]) + Expression(3)) * (v[2] + (Expression(2) * v[3])));
}

TEST(FittedPolynomial, RecoversTheFormulaOfAmountsAndInventsNoneForNoise) {
  const Schema schema = five_numbers();
  Random random(2);
  for (int i = 0; i < 20; ++i) {
    const Polynomial truth = drawn_polynomial(random);
    std::vector<std::vector<Value>> points;
    std::vector<Value> amounts;
    while (points.size() < 50) {
      points.push_back(random_instance(schema, random).values());
      amounts.push_back(truth.at(points.back().data()));
    }
    EXPECT_EQ(fitted_polynomial(points, amounts), truth) << i;
    for (Value& amount : amounts) amount += random.between(0, 1);
    EXPECT_FALSE(fitted_polynomial(points, amounts)) << i;
  }
}

}  // namespace
}  // namespace querist::constraints::polynomial_test
