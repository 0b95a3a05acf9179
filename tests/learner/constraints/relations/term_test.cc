#include <gtest/gtest.h>

#include "querist/learner/constraints/relations/shapes.h"
#include "querist/logic/constraints/row_packing.h"
#include "querist/logic/limits.h"

namespace querist::constraints::term_test {
namespace {

TEST(NumberTerm, AMeasureIsAboveTheLimitJustWhereTheStatedRelationIsBroken) {
  const Schema schema{Feature::integer("a", 0, 12),
                      Feature::integer("b", -6, 6),
                      Feature::integer("c", 1, 9, {"default"}),
                      Feature::ordinal("d", {"0", "2", "8", "1024"}),
                      Feature::integer("e", 0, 40),
                      Feature::integer("f", limits::kInteger - 5, limits::kInteger)};
  const FeatureNumbers numbers(schema, true);
  Random random(1);
  std::vector<std::size_t> features = numbers.features;
  int checked = 0;
  for (const auto& shape : usual_shapes()) {
    for (int draw = 0; draw < 20; ++draw) {
      random.shuffle(features);
      NumberTerm term{shape, features};
      term.features.resize(shape->variables);
      if (!term.is_sound(numbers) || term.is_a_range_in_disguise(numbers)) continue;
      const Interval limits = term.limits(numbers);
      if (limits.max < limits.min) continue;
      const Value limit = random.between(limits.min, limits.max);
      const Conjunction never = term.breach(limit, {}, schema);
      for (int i = 0; i < 30; ++i, ++checked) {
        const Instance x = random_instance(schema, random);
        ASSERT_EQ(label_of(term.measure(x, numbers) > limit), classify(never, x));
      }
    }
  }
  EXPECT_GT(checked, 40'000);
}

TEST(LimitPrior, PrefersWhatAuthorsWriteAndAddsUp) {
  EXPECT_EQ(LimitPrior{}.likeliest({1003, 1090}), 1024);
  EXPECT_EQ(LimitPrior{}.likeliest({-1017, -981}), -1000);
  EXPECT_EQ(LimitPrior{.is_offset = true}.likeliest({-70, 300}), 0);
  for (const Value cut : {-50, -1, 0, 64}) {
    const LimitPrior prior;
    EXPECT_NEAR(prior.mass({-99, cut}) + prior.mass({cut + 1, 99}), prior.mass({-99, 99}), 1e-9);
  }
}

}  // namespace
}  // namespace querist::constraints::term_test
