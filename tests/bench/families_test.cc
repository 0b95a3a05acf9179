#include "querist/bench/families/families.h"

#include <gtest/gtest.h>

#include <set>

#include "querist/logic/constraints/solver.h"
#include "querist/logic/error.h"

namespace querist {
namespace {

TEST(Families, RandomRulesHaveTheShapeAskedFor) {
  const families::HornShape shape{.attributes = 12, .rules = 200, .max_premise = 5};
  const HornTheory theory = families::random_horn(shape, 1);
  std::set<std::size_t> sizes;
  for (const Rule& rule : theory) {
    sizes.insert(rule.premise.count());
    EXPECT_EQ((rule.conclusion - rule.premise).count(), rule.impossible ? 0 : 1);
  }
  EXPECT_EQ(theory.size(), 200);
  EXPECT_EQ(sizes, (std::set<std::size_t>{1, 2, 3, 4, 5}));
  EXPECT_EQ(theory, families::random_horn(shape, 1));
  EXPECT_NE(theory, families::random_horn(shape, 2));
  EXPECT_THROW(families::random_horn({.attributes = 1, .rules = 1}, 0), InputError);
}

TEST(Families, ARandomConjunctionHasAsManyConditionsAsAskedFor) {
  const Schema schema{Feature::boolean("a"), Feature::integer("b", 0, 1),
                      Feature::nominal("c", {"x", "y"}), Feature::integer("fixed", 4, 4)};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    EXPECT_EQ(families::random_conjunction(schema, 3, seed, Language::kInternalDisjunction)
                  .conditions.size(),
              3);
  }
  EXPECT_THROW(families::random_conjunction(schema, 4, 0), InputError);
}

TEST(Families, ARandomSystemHasAPositiveAndConstraintsInNormalForm) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto [schema, constraints] =
        families::random_system({.features = 2 + seed, .constraints = 40}, seed);
    EXPECT_TRUE(ConstraintSolver(schema, constraints).find());
    EXPECT_EQ(constraints.forbidden.size(), 40);
    for (const Conjunction& never : constraints.forbidden) {
      EXPECT_EQ(never, normalised(never, schema));
      EXPECT_TRUE(never.conditions.size() >= 2 && never.conditions.size() <= 4);
    }
  }
}

}  // namespace
}  // namespace querist
