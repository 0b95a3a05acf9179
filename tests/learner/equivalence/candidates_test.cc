#include <gtest/gtest.h>

#include <set>

#include "querist/learner/equivalence/characteristic_models.h"
#include "querist/learner/equivalence/distribution.h"
#include "querist/learner/equivalence/exhaustive.h"
#include "querist/tests/support/tested_runs.h"

namespace querist::testing {
namespace {

std::multiset<std::uint64_t> drained(const tester::Candidates& candidates) {
  std::multiset<std::uint64_t> masks;
  while (const auto instance = candidates()) masks.insert(mask_of(*instance));
  return masks;
}

void expect_draws_to_follow(const tester::Sampler& sampler, const std::vector<double>& chances) {
  constexpr int kDraws = 8000;
  Random random(1);
  std::vector<int> counts(chances.size());
  for (int i = 0; i < kDraws; ++i) ++counts[mask_of(sampler.draw(random))];
  for (std::size_t x = 0; x < chances.size(); ++x) {
    EXPECT_NEAR(counts[x], kDraws * chances[x], 5 * std::sqrt(kDraws * chances[x])) << x;
  }
}

TEST(CharacteristicModels, AreTheModelsThatAreNoIntersectionOfOthers) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const Hypothesis theory = small_theory(7, 8, random);
    const TruthTable table = truth_table(std::get<HornTheory>(theory), 7);
    Context context{.schema = numbered_schema(7)};
    std::multiset<std::uint64_t> expected;
    for (std::uint64_t x = 0; x < table.size(); ++x) {
      std::uint64_t above = ~std::uint64_t{0};
      for (std::uint64_t y = x + 1; y < table.size(); ++y) {
        if (table[y] && (x & y) == x) above &= y;
      }
      if (table[x] && random.chance(0.2)) {
        context.examples.push_back({Instance(set_of_mask(7, x)), Label::kPositive});
      } else if (table[x] && above != x) {
        expected.insert(x);
      }
    }
    tester::KnownAnswers known(context);
    const tester::TestedHypothesis tested(known, theory, {}, false);
    tester::CharacteristicModels models(tested);
    EXPECT_EQ(drained([&] { return models.next(); }), expected) << seed;
    EXPECT_FALSE(models.gave_up());
  }
}

TEST(EveryInstance, ListsEachModelOfTheCertainRulesOnce) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const Context context{.schema = numbered_schema(7),
                          .certain_rules = small_theory(7, 8, random)};
    const TruthTable table = truth_table(context.certain_rules, 7);
    std::multiset<std::uint64_t> expected;
    for (std::uint64_t x = 0; x < table.size(); ++x) {
      if (table[x]) expected.insert(x);
    }
    EXPECT_EQ(drained(tester::every_instance(context)), expected) << seed;
  }
}

const HornTheory kTiedRules = {{{6, {0}}, {6, {1}}},
                               Rule::forbidding({6, {3, 4}}),
                               {{6, {1, 3}}, {6, {0}}},
                               {{6, {}}, {6, {5}}}};

TEST(Samplers, UniformIsUniformOverWhatTheCertainRulesAllow) {
  const Context context{.schema = numbered_schema(6), .certain_rules = kTiedRules};
  const TruthTable table = truth_table(kTiedRules, 6);
  std::vector<double> chances;
  for (const bool allowed : table) {
    chances.push_back(allowed ? 1 / static_cast<double>(std::ranges::count(table, true)) : 0);
  }
  expect_draws_to_follow(tester::uniform_sampler(context).value(), chances);
}

TEST(Samplers, UniformIsNotOfferedWhereItCannotBeDrawn) {
  // Every attribute needs the first, and no two neighbours go together: many models, yet rare.
  Context context{.schema = numbered_schema(100)};
  for (std::size_t i = 2; i < 100; ++i) {
    context.certain_rules.push_back({{100, {i}}, {100, {0}}});
    context.certain_rules.push_back(Rule::forbidding({100, {i - 1, i}}));
  }
  EXPECT_FALSE(tester::uniform_sampler(context));
}

TEST(Samplers, BorderIsAsDocumented) {
  Context context{.schema = numbered_schema(6)};
  tester::KnownAnswers known(context);
  const Hypothesis hypothesis = kTiedRules;
  const tester::TestedHypothesis tested(known, hypothesis, {}, false);
  expect_draws_to_follow(tester::border_sampler(tested).value(),
                         border_chances(truth_table(kTiedRules, 6)));
}

}  // namespace
}  // namespace querist::testing
