// How many questions the default learner asks, and what keeps its bets safe.

#include <gtest/gtest.h>

#include "querist/bench/families/families.h"
#include "querist/learner/horn/strategy.h"
#include "querist/logic/basis/basis_of_rows.h"
#include "runs.h"

namespace querist::testing {
namespace {

constexpr std::size_t kWidth = 20;

HornTheory sparse_target() { return families::random_horn({.attributes = kWidth, .rules = 20}, 1); }

HornTheory table_target() {
  Random random(1);
  std::vector<AttributeSet> rows;
  while (rows.size() < 10) rows.push_back(set_of_mask(kWidth, random.below(1 << kWidth)));
  return basis_of_rows(kWidth, rows).rules;
}

HornTheory tree_target() {
  HornTheory rules{{AttributeSet(kWidth), {kWidth, {0}}}};
  for (std::size_t child = 1; child < kWidth; ++child) {
    rules.push_back({{kWidth, {child}}, {kWidth, {child / 2}}});
  }
  return rules;
}

SessionSetup setup_for(const HornTheory& target, Policy policy, const HornOptions& options = {}) {
  return horn_setup(horn_oracle(numbered_schema(kWidth), target, {.policy = policy, .seed = 1}),
                    options);
}

std::uint64_t questions(SessionSetup setup) {
  const Result result = run(std::move(setup));
  EXPECT_EQ(result.status, Status::kExact);
  return result.queries.asked();
}

TEST(HornThrift, AsksNoMoreThanItDid) {
  struct Row {
    HornTheory target;
    std::array<std::uint64_t, 3> most;  // For each policy.
  };
  for (const auto& [target, most] :
       {Row{sparse_target(), {47, 144, 119}}, Row{table_target(), {145, 18, 14}},
        Row{tree_target(), {15, 57, 24}}}) {
    for (std::size_t i = 0; i < kPolicies.size(); ++i) {
      EXPECT_LE(questions(setup_for(target, kPolicies[i])), most[i]) << name_of(kPolicies[i]);
    }
  }
}

TEST(HornThrift, KeepsUpWithHorn1OnAFewRulesUnderRandomPadding) {
  const auto over_targets = [](const HornOptions& options) {
    std::uint64_t sum = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const HornTheory target = families::random_horn({.attributes = kWidth, .rules = 3}, seed);
      const Oracle oracle = horn_oracle(numbered_schema(kWidth), target, {Policy::kRandom, seed});
      sum += questions(horn_setup(oracle, options));
    }
    return sum;
  };
  const std::uint64_t asked = over_targets({});
  EXPECT_LE(asked * 100, over_targets({.variant = HornVariant::kHorn1}) * 115);
  const std::uint64_t without_intersection =
      over_targets({.without = {HornTechnique::kNegativeIntersection}});
  EXPECT_LT(asked, without_intersection);
  EXPECT_LT(without_intersection, over_targets({.without = {HornTechnique::kFewRulesTest}}));
}

TEST(HornThrift, KeepsUpWithHorn1OnAFewRulesOverManyFeatures) {
  constexpr std::size_t kMany = 2000;
  const auto over_targets = [](const HornOptions& options) {
    std::uint64_t sum = 0;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      const HornTheory target = families::random_horn({kMany, 1 + (seed % 4)}, seed);
      sum += questions(horn_setup(
          horn_oracle(numbered_schema(kMany), target, {Policy::kRandom, seed}), options));
    }
    return sum;
  };
  EXPECT_LE(over_targets({}), over_targets({.variant = HornVariant::kHorn1}));
}

TEST(HornThrift, SoonStopsAskingAnOracleThatCannotTell) {
  const Oracle oracle = horn_oracle(numbered_schema(kWidth), sparse_target(),
                                    {.policy = Policy::kLargest, .seed = 1, .unknown = 1});
  const Result result = run(horn_setup(oracle));
  EXPECT_EQ(result.status, Status::kExact);
  EXPECT_LT(result.queries.membership, result.queries.equivalence / 2);
}

TEST(HornThrift, LowersTheWeightedSumWhereEquivalenceIsDear) {
  constexpr std::uint64_t kCost = 20;
  const auto weighted = [](const SessionSetup& setup) {
    const QueryCounts counts = run(setup).queries;
    return counts.membership + (kCost * counts.equivalence);
  };
  SessionSetup setup = setup_for(table_target(), Policy::kSmallest);
  const std::uint64_t unaware = weighted(setup);
  setup.equivalence_cost = kCost;
  EXPECT_LT(weighted(setup), unaware * 3 / 4);
}

TEST(HornThrift, BackgroundAndExamplesSaveQuestionsInEveryVariant) {
  const HornTheory target = sparse_target();
  for (const HornVariant variant : kVariants) {
    const SessionSetup plain = setup_for(target, Policy::kSmallest, {.variant = variant});
    Session first(plain);
    const std::uint64_t alone = first.run().queries.asked();

    SessionSetup with_rules = plain;
    with_rules.background.assign(target.begin(), target.begin() + 12);
    EXPECT_LT(questions(with_rules), alone);

    SessionSetup with_examples = plain;
    for (const Answer& answer : first.answers()) {
      if (answer.example) with_examples.examples.push_back(*answer.example);
    }
    EXPECT_LT(questions(with_examples), alone);
  }
}

/// Looks only for negatives, as uniform testing does where positives are rare.
class BlindToPositives final : public EquivalenceOracle {
 public:
  explicit BlindToPositives(HornTheory target) : target_(std::move(target)) {}

  Judgement check(const Hypothesis& hypothesis, const Excusal& /*excused*/,
                  const Request& /*request*/) override {
    for (const Rule& rule : target_) {
      const auto x = closure(std::get<HornTheory>(hypothesis), rule.premise);
      if (x && rule.is_broken_by(*x)) return {Verdict::kRefuted, negative(*x)};
    }
    return {Verdict::kNoneFound};
  }

 private:
  HornTheory target_;
};

TEST(HornThrift, AGuessThatIsMerelyUnrefutedIsNotTheResult) {
  const HornTheory target{Rule::forbidding({kWidth, {1, 2}})};
  SessionSetup setup = setup_for(target, Policy::kSmallest);
  setup.equivalence->equivalence = std::make_shared<BlindToPositives>(target);
  const Result result = run(setup);
  EXPECT_EQ(result.status, Status::kApproximate);
  EXPECT_EQ(rules_of(result), target);
  EXPECT_FALSE(findings_of(result).rules.at(0).certain);
}

class NeverLearns final : public horn::Strategy {
 public:
  void learn(const Example& /*counterexample*/, const HornTheory& /*refuted*/) override {}
  [[nodiscard]] const HornTheory& rules() const override { return rules_; }

 private:
  HornTheory rules_;
};

TEST(HornSafeguard, EndsWithinTheBoundOfHorn1WhateverTheBetsDo) {
  const HornTheory target = sparse_target();
  const Oracle oracle = horn_oracle(numbered_schema(kWidth), target, {Policy::kSmallest});
  Context context{.schema = oracle.description.schema};
  horn::Evidence evidence(context);
  const auto strategy = horn::safeguarded(std::make_unique<NeverLearns>(), evidence, 3);
  for (std::size_t round = 0;; ++round) {
    ASSERT_LT(round, target.size() * kWidth * 2 * 3);
    strategy->prepare();
    const Judgement judgement = oracle.equivalence->check(strategy->offer(), {}, {});
    if (judgement.verdict == Verdict::kHolds) break;
    context.examples.push_back(*judgement.counterexample);
    evidence.catch_up();
    strategy->learn(*judgement.counterexample, strategy->offer());
  }
  EXPECT_EQ(canonical_basis(strategy->offer()), canonical_basis(target));
}

}  // namespace
}  // namespace querist::testing
