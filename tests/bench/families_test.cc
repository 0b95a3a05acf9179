#include "querist/bench/families/families.h"

#include <gtest/gtest.h>

#include <set>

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

}  // namespace
}  // namespace querist
