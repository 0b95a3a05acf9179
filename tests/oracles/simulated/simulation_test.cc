#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "querist/bench/families/families.h"
#include "querist/oracles/table/table_oracle.h"
#include "querist/tests/support/brute_force.h"

namespace querist {
namespace {

Schema weather() {
  return {Feature::boolean("Wet"), Feature::nominal("Sky", {"Sunny", "Cloudy", "Rainy"}),
          Feature::integer("Wind", -1, 2)};
}

Label label_by(const Oracle& oracle, const Instance& instance, std::uint32_t repetition = 0) {
  return oracle.membership->classify({&instance, 1}, {.repetition = repetition}).at(0).label;
}

Example counterexample_to(const Oracle& oracle, const Hypothesis& guess) {
  return oracle.equivalence->check(guess, {}, {}).counterexample.value();
}

TEST(Policy, SmallestAndLargestGiveTheExtremes) {
  const Schema schema = testing::numbered_schema(5);
  const HornTheory target{{AttributeSet(5, {0}), AttributeSet(5, {1})}};
  const Cnf choice{schema, {{-1, 2, 3}}};
  EXPECT_EQ(counterexample_to(horn_oracle(schema, target, {Policy::kSmallest}), {}).instance,
            (Instance{1, 0, 0, 0, 0}));
  EXPECT_EQ(counterexample_to(horn_oracle(schema, target, {Policy::kLargest}), {}).instance,
            (Instance{1, 0, 1, 1, 1}));
  EXPECT_EQ(counterexample_to(cnf_oracle(choice, {Policy::kSmallest}), target).instance,
            (Instance{1, 0, 1, 0, 0}));
  EXPECT_EQ(counterexample_to(cnf_oracle(choice, {Policy::kLargest}), target).instance,
            (Instance{1, 0, 1, 1, 1}));
}

TEST(Policy, EveryRuleInDisputeIsDrawnAsOften) {
  const Schema schema = testing::numbered_schema(6);
  const HornTheory guess{Rule::forbidding(AttributeSet(6, {0}))};
  std::map<AttributeSet, int> draws;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const Oracle oracle =
        horn_oracle(schema, families::exclusive_pairs(3), {Policy::kSmallest, seed});
    ++draws[counterexample_to(oracle, guess).instance.true_attributes()];
  }
  EXPECT_EQ(draws.size(), 3);
  for (const auto& [x, count] : draws) EXPECT_NEAR(count, 200, 45);
}

TEST(Noise, IsDrawnAnewForEachRepetitionAndCannotTellIsNot) {
  const Schema schema = testing::numbered_schema(10);
  const Oracle oracle = horn_oracle(schema, {}, {.seed = 1, .noise = 0.2, .unknown = 0.25});
  int unknown = 0;
  int wrong = 0;
  int wrong_twice = 0;
  for (const Instance& instance : testing::all_instances(schema)) {
    const Label first = label_by(oracle, instance);
    const Label second = label_by(oracle, instance, 1);
    EXPECT_EQ(first, label_by(oracle, instance));
    EXPECT_EQ(first == Label::kUnknown, second == Label::kUnknown);
    unknown += first == Label::kUnknown ? 1 : 0;
    wrong += first == Label::kNegative ? 1 : 0;
    wrong_twice += first == Label::kNegative && second == first ? 1 : 0;
  }
  EXPECT_NEAR(unknown, 256, 50);
  EXPECT_NEAR(wrong, 154, 40);
  EXPECT_NEAR(wrong_twice, 31, 20);
}

TEST(Script, GivesItsFirstRowThatRefutesAndThenThePolicy) {
  const Oracle oracle =
      horn_oracle(testing::numbered_schema(3), families::chain(3),
                  {.script = {{Instance{0, 0, 1}, {}, "fine"}, {Instance{1, 0, 1}, {}, "odd"}}});
  EXPECT_EQ(counterexample_to(oracle, {}), (Example{{1, 0, 1}, Label::kNegative, "odd"}));
  EXPECT_EQ(counterexample_to(oracle, HornTheory{families::chain(3)[0]}).name, "");
}

TEST(ConceptOracle, DecidesEquivalenceOverEveryKindOfFeature) {
  const Schema schema = weather();
  const std::vector<Instance> instances = testing::all_instances(schema);
  const auto some_concept = [&](std::uint64_t seed) {
    if (seed % 7 == 0) return Conjunction::nothing();
    return families::random_conjunction(schema, seed % 3, seed, Language::kInternalDisjunction);
  };
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Conjunction target = some_concept(seed / 15);
    const Conjunction guess = some_concept(seed % 15);
    const auto agree = [&](const Instance& x) { return classify(target, x) == classify(guess, x); };
    const Oracle oracle = concept_oracle(schema, target, {static_cast<Policy>(seed / 2 % 3), seed});
    const Judgement judgement = oracle.equivalence->check(guess, {}, {});
    ASSERT_EQ(judgement.verdict == Verdict::kHolds, std::ranges::all_of(instances, agree));
    if (!judgement.counterexample) continue;
    EXPECT_FALSE(agree(judgement.counterexample->instance));
    EXPECT_EQ(judgement.counterexample->label,
              classify(target, judgement.counterexample->instance));
  }
  EXPECT_THROW(concept_oracle(schema, {}).equivalence->check(HornTheory{}, {}, {}), InputError);
}

TEST(TableOracle, NamesTheRowThatBreaksARule) {
  const Table table{
      testing::numbered_schema(3),
      {{{1, 0, 0}, Label::kPositive, "small"}, {{1, 0, 1}, Label::kPositive, "large"}}};
  const Rule rule{AttributeSet(3, {0}), AttributeSet(3, {1})};
  for (const auto& [policy, name] :
       {std::pair(Policy::kSmallest, "small"), std::pair(Policy::kLargest, "large")}) {
    EXPECT_EQ(table_oracle(table, {policy}).implication->confirm(rule, {}).counterexample->name,
              name);
  }
}

TEST(PoolOracle, RevealsOnlyLabelsThatTheTableIsSureOf) {
  const Instance gappy{1, kUnknownValue, 0};
  const Oracle oracle = pool_oracle({weather(),
                                     {{gappy, Label::kPositive, "gappy"},
                                      {{0, 1, 2}, Label::kPositive, "twin"},
                                      {{0, 1, 2}, Label::kNegative, "other twin"}}});
  EXPECT_EQ(oracle.description.pool.at(0), (Example{gappy, Label::kUnknown, "gappy"}));
  EXPECT_EQ(label_by(oracle, gappy), Label::kPositive);
  EXPECT_EQ(label_by(oracle, {0, 1, 2}), Label::kUnknown);
  EXPECT_EQ(label_by(oracle, {0, 0, 0}), Label::kUnknown);
}

}  // namespace
}  // namespace querist
