#include "querist/learner/exploration/exploration.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "querist/bench/families/families.h"
#include "querist/logic/canonical_basis.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/tests/support/brute_force.h"

namespace querist {
namespace {

constexpr std::size_t kAttributes = 7;

/// Passes a teacher's findings through `distort`, and checks that no question is a waste.
class Expert final : public ImplicationOracle {
 public:
  Expert(const HornTheory& target, std::uint64_t seed)
      : teacher_(horn_oracle(testing::numbered_schema(kAttributes), target,
                             {static_cast<Policy>(seed % 3), seed})) {
    context.schema = teacher_.description.schema;
    context.implication = this;
  }

  Judgement confirm(const Rule& rule, const Request& request) override {
    EXPECT_TRUE(asked.insert(rule).second);
    EXPECT_FALSE(entails(context.certain_rules, rule));
    for (const Example& known : context.examples) {
      EXPECT_FALSE(known.label == Label::kPositive &&
                   classify(rule, known.instance) == Label::kNegative);
    }
    Judgement judgement = teacher_.implication->confirm(rule, request);
    distort(rule, judgement);
    if (judgement.counterexample) context.examples.push_back(*judgement.counterexample);
    if (judgement.verdict == Verdict::kHolds) context.certain_rules.push_back(rule);
    return judgement;
  }

  Result explore() {
    const auto learner = exploration_learner(context);
    learner->run();
    return learner->result();
  }

  Context context;
  std::set<Rule> asked;
  std::function<void(const Rule&, Judgement&)> distort = [](auto&, auto&) {};

 private:
  Oracle teacher_;
};

HornTheory target_for(std::uint64_t seed) {
  Random random(seed);
  return testing::small_theory(kAttributes, 8, random);
}

const RuleFindings& found_in(const Result& result) {
  return std::get<RuleFindings>(result.findings);
}

TEST(Exploration, ConfirmsJustTheCanonicalBasis) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Expert expert(target_for(seed), seed);
    const Result result = expert.explore();
    EXPECT_EQ(result.status, Status::kExact);
    EXPECT_EQ(found_in(result).theory(), canonical_basis(target_for(seed)));
    std::ranges::sort(expert.context.certain_rules);
    ASSERT_EQ(expert.context.certain_rules, found_in(result).theory()) << seed;
  }
}

TEST(Exploration, FinishesAWideTargetWhoseModelsAreTooManyToList) {
  const Schema schema = testing::numbered_schema(50);
  const HornTheory target = families::random_horn({.attributes = 50, .rules = 10}, 1);
  const Oracle teacher = horn_oracle(schema, target, {Policy::kLargest});
  Context context{.schema = schema, .implication = teacher.implication.get()};
  const auto learner = exploration_learner(context);
  learner->run();
  const Result result = learner->result();
  EXPECT_EQ(found_in(result).theory(), canonical_basis(target));
  EXPECT_EQ(result.status, Status::kExact);
  for (const LearnedRule& learned : found_in(result).rules) EXPECT_TRUE(learned.certain);
}

TEST(Exploration, AsksNothingThatBackgroundAndExamplesSettle) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Expert first(target_for(seed), seed);
    first.explore();
    Expert second(target_for(seed), seed + 1);
    second.context.examples = first.context.examples;
    second.context.certain_rules = target_for(seed);
    EXPECT_EQ(second.explore().status, Status::kExact);
    EXPECT_TRUE(second.asked.empty());
  }
}

TEST(Exploration, FindsTheTargetFromCounterexamplesWithUnknownValues) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Expert expert(target_for(seed), seed);
    Random random(seed);
    expert.distort = [&](const Rule& rule, Judgement& judgement) {
      for (std::size_t a = 0; judgement.counterexample && a < kAttributes; ++a) {
        Instance vaguer = judgement.counterexample->instance.with(a, kUnknownValue);
        if (random.chance(0.6) && classify(rule, vaguer) == Label::kNegative) {
          judgement.counterexample->instance = std::move(vaguer);
        }
      }
    };
    const Result result = expert.explore();
    EXPECT_EQ(result.status, Status::kExact);
    ASSERT_EQ(found_in(result).theory(), canonical_basis(target_for(seed))) << seed;
  }
}

TEST(Exploration, MissesNothingButWhatItReportsAsOpen) {
  std::size_t undetermined = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Expert expert(target_for(seed), seed);
    Random random(seed);
    expert.distort = [&](const Rule& /*rule*/, Judgement& judgement) {
      if (random.chance(0.25)) judgement = {Verdict::kUnknown};
    };
    const Result result = expert.explore();
    HornTheory with_open = found_in(result).open_rules;
    EXPECT_EQ(result.status, with_open.empty() ? Status::kExact : Status::kUndetermined);
    undetermined += with_open.empty() ? 0 : 1;
    for (const Rule& rule : found_in(result).theory()) {
      EXPECT_TRUE(entails(target_for(seed), rule));
      with_open.push_back(rule);
    }
    for (const Rule& rule : target_for(seed)) ASSERT_TRUE(entails(with_open, rule)) << seed;
  }
  EXPECT_GT(undetermined, 10);
}

TEST(Exploration, SoonGivesUpOnAnOracleThatCanTellNothing) {
  Expert expert({}, 0);
  expert.distort = [](const Rule& /*rule*/, Judgement& judgement) {
    judgement = {Verdict::kUnknown};
  };
  EXPECT_EQ(expert.explore().status, Status::kUndetermined);
  EXPECT_EQ(expert.asked.size(), 3);
}

TEST(Exploration, DropsATestedRuleThatALaterPositiveBreaks) {
  const HornTheory target = families::chain(kAttributes);
  std::size_t approximate = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Expert expert(target, seed);
    Random random(seed);
    expert.distort = [&](const Rule& /*rule*/, Judgement& judgement) {
      if (expert.asked.size() > 1 && random.chance(0.3)) judgement = {Verdict::kNoneFound};
    };
    const Result result = expert.explore();
    approximate += result.status == Status::kApproximate ? 1 : 0;
    for (const LearnedRule& learned : found_in(result).rules) {
      EXPECT_TRUE(!learned.certain || entails(target, learned.rule));
      for (const Example& positive : expert.context.examples) {
        EXPECT_EQ(classify(learned.rule, positive.instance), Label::kPositive);
      }
    }
  }
  EXPECT_GT(approximate, 5);
}

TEST(Exploration, NamesTheFewRulesThatAPositiveBreaks) {
  const HornTheory chain = families::chain(kAttributes);
  Expert expert(chain, 0);
  const Example odd{{0, 1, kUnknownValue, 0, 0, 0, 0}, Label::kPositive, "odd"};
  expert.context.certain_rules = chain;
  expert.context.examples = {odd};
  int rechecks = 0;
  expert.context.recheck = [&](auto /*examples*/, auto& /*rules*/) { ++rechecks; };
  const Result result = expert.explore();
  EXPECT_EQ(result.status, Status::kInconsistent);
  EXPECT_EQ(result.conflict, std::vector{odd});
  EXPECT_EQ(result.conflict_rules, (HornTheory{chain[1], chain[2]}));
  EXPECT_EQ(rechecks, 1);
}

TEST(Exploration, AGivenNegativeThatNoRuleRejectsIsAWitness) {
  Expert expert({}, 0);
  const Example negative{{1, 0, 0, 0, 0, 0, 0}, Label::kNegative};
  expert.context.examples = {negative,
                             {{1, 1, 0, 0, 0, 0, 0}, Label::kPositive},
                             {{1, 0, 1, 0, 0, 0, 0}, Label::kPositive}};
  const Result result = expert.explore();
  EXPECT_EQ(result.status, Status::kEnvelope);
  EXPECT_EQ(found_in(result).witnesses.at(0).negative, negative);
}

}  // namespace
}  // namespace querist
