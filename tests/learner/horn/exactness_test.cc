#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runs.h"

namespace querist::testing {
namespace {

using ::testing::ElementsAre;

/// Notes the hypothesis that each equivalence query is about.
class OutlineRecorder final : public SessionListener {
 public:
  void on_answer(Session& session, const Answer& answer, bool /*is_fresh*/) override {
    if (answer.kind == QuestionKind::kEquivalence) outlines.push_back(session.learner().outline());
  }
  std::vector<std::vector<std::string>> outlines;
};

TEST(HornTextbook, FollowsFlachsWorkedExample) {
  const Schema schema = boolean_schema({"ManyTeeth", "Gills", "Short", "Beak"});
  const HornTheory target{{{4, {0, 2}}, {4, {3}}}, {{4, {0, 1}}, {4, {2}}}};
  const Simulation script{.script = {negative({4, {0, 1, 2}}), negative({4, {0, 1, 3}}),
                                     negative({4, {0, 2}}), positive({4, {0, 2, 3}})}};
  const auto recorder = std::make_shared<OutlineRecorder>();
  SessionSetup setup =
      horn_setup(horn_oracle(schema, target, script), {.variant = HornVariant::kTextbook});
  setup.listeners.push_back(recorder);
  const Result result = run(setup);

  EXPECT_THAT(
      recorder->outlines,
      ElementsAre(
          ElementsAre(), ElementsAre("ManyTeeth & Gills & Short -> Beak"),
          ElementsAre("ManyTeeth & Gills -> Short & Beak"),
          ElementsAre("ManyTeeth & Gills -> Short & Beak", "ManyTeeth & Short -> Gills & Beak"),
          ElementsAre("ManyTeeth & Gills -> Short & Beak", "ManyTeeth & Short -> Beak")));
  EXPECT_EQ(result.queries.equivalence, 5);
  EXPECT_EQ(result.queries.membership, 2);
  EXPECT_EQ(result.status, Status::kExact);
}

void expect_exact(const SessionSetup& setup, const HornTheory& target) {
  const Result result = run(setup);
  const std::size_t n = setup.schema.size();
  ASSERT_EQ(result.status, Status::kExact);
  EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kProved);
  EXPECT_EQ(truth_table(rules_of(result), n), truth_table(target, n));
  EXPECT_EQ(rules_of(result), canonical_basis(target));
  for (const LearnedRule& learned : findings_of(result).rules) EXPECT_TRUE(learned.certain);
}

/// Calls `check(target, setup)` for seeded random targets, under each policy in turn.
template <typename Check>
void for_small_targets(std::uint64_t count, const HornOptions& options, Check check,
                       Simulation simulation = {}) {
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::size_t n = 1 + random.below(9);
    const HornTheory target = small_theory(n, 10, random);
    simulation.policy = kPolicies[seed % kPolicies.size()];
    simulation.seed = seed;
    check(target, horn_setup(horn_oracle(numbered_schema(n), target, simulation), options));
  }
}

void expect_plainly_exact(const HornTheory& target, const SessionSetup& setup) {
  expect_exact(setup, target);
}

TEST(HornLearner, EveryVariantAgreesWithBruteForce) {
  for (const HornVariant variant : kVariants) {
    for_small_targets(150, {.variant = variant}, expect_plainly_exact);
  }
}

TEST(HornLearner, IsExactWithoutAnyOneTechniqueAndWithoutAll) {
  HornOptions none;
  for (const auto& [technique, name] : kHornTechniques) {
    SCOPED_TRACE(name);
    for_small_targets(45, {.without = {technique}}, expect_plainly_exact);
    none.without.insert(technique);
  }
  for_small_targets(90, none, expect_plainly_exact);
}

TEST(HornLearner, LearnsEmptyRedundantAndUnsatisfiableTargets) {
  const AttributeSet none(3);
  const Rule chain{{3, {0}}, {3, {1}}};
  const std::vector<HornTheory> targets{{},
                                        {Rule::forbidding(none)},
                                        {{none, ~none}},
                                        {Rule::forbidding(~none)},
                                        {chain, chain, {{3, {0, 2}}, {3, {1, 2}}}},
                                        {{none, {3, {0}}}, chain, Rule::forbidding({3, {1}})}};
  for (const HornTheory& target : targets) {
    for (const HornVariant variant : kVariants) {
      expect_exact(horn_setup(horn_oracle(numbered_schema(3), target), {.variant = variant}),
                   target);
    }
  }
}

TEST(HornLearner, IsExactWithEquivalenceAlone) {
  for (const HornVariant variant : kVariants) {
    for_small_targets(45, {.variant = variant}, [](const HornTheory& target, SessionSetup setup) {
      setup.membership.reset();
      expect_exact(setup, target);
    });
  }
}

TEST(HornLearner, GoesRoundWhatTheOracleCannotTell) {
  for (const HornVariant variant : kVariants) {
    for_small_targets(45, {.variant = variant}, expect_plainly_exact, {.unknown = 0.5});
  }
}

TEST(HornLearner, IsExactWhenEquivalenceIsDear) {
  for_small_targets(90, {}, [](const HornTheory& target, SessionSetup setup) {
    setup.equivalence_cost = 20;
    expect_exact(setup, target);
  });
}

TEST(HornLearner, NeverAsksAboutWhatTheBackgroundRulesOut) {
  for (const HornVariant variant : kVariants) {
    for_small_targets(45, {.variant = variant}, [](const HornTheory& target, SessionSetup setup) {
      setup.background.assign(target.begin(), target.begin() + (std::ssize(target) / 2));
      Session session(setup);
      EXPECT_EQ(rules_of(session.run()), canonical_basis(target));
      for (const Answer& answer : session.answers()) {
        if (!answer.example) continue;
        EXPECT_TRUE(is_model(setup.background, answer.example->instance.true_attributes()));
      }
    });
  }
}

}  // namespace
}  // namespace querist::testing
