// Targets that are not Horn, answers that are wrong, and runs that lack an oracle.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runs.h"

namespace querist::testing {
namespace {

Cnf random_cnf(std::size_t n, Random& random) {
  Cnf cnf{numbered_schema(n)};
  for (std::uint64_t i = 1 + random.below(n + 2); i > 0; --i) {
    auto& clause = cnf.clauses.emplace_back();
    for (std::uint64_t j = 2 + random.below(3); j > 0; --j) {
      clause.push_back((random.chance(0.5) ? 1 : -1) * static_cast<int>(1 + random.below(n)));
    }
  }
  return cnf;
}

std::vector<bool> cnf_table(const Cnf& cnf) {
  std::vector<bool> table(std::size_t{1} << cnf.schema.size(), true);
  for (const auto& clause : cnf.clauses) {
    std::size_t positive = 0;
    std::size_t negative = 0;
    for (const int literal : clause) {
      (literal > 0 ? positive : negative) |= std::size_t{1} << (std::abs(literal) - 1);
    }
    for (std::size_t x = 0; x < table.size(); ++x) {
      if ((x & positive) == 0 && (~x & negative) == 0) table[x] = false;
    }
  }
  return table;
}

/// The instances that are the intersection of the positives above them.
std::vector<bool> intersections_of(const std::vector<bool>& table) {
  std::vector<std::size_t> common(table.size(), SIZE_MAX);
  std::vector<bool> closed(table.size());
  for (std::size_t x = table.size(); x-- > 0;) {
    if (table[x]) common[x] = x;
    for (std::size_t bit = 1; bit < table.size(); bit *= 2) common[x] &= common[x | bit];
    closed[x] = common[x] == x;
  }
  return closed;
}

void expect_true_witnesses(const Result& result, const std::vector<bool>& table) {
  const auto mask = [](const Example& x) { return x.instance.true_attributes().words()[0]; };
  EXPECT_FALSE(findings_of(result).witnesses.empty());
  for (const Witness& witness : findings_of(result).witnesses) {
    EXPECT_EQ(witness.positives.size(), 2);
    std::uint64_t common = UINT64_MAX;
    for (const Example& example : witness.positives) {
      EXPECT_TRUE(table[mask(example)]);
      common &= mask(example);
    }
    EXPECT_EQ(common, mask(witness.negative));
    EXPECT_FALSE(table[common]);
  }
}

/// `limit` takes abilities away from the oracle.
template <typename Limit>
void expect_envelopes(std::uint64_t count, std::size_t most_variables, Limit limit) {
  std::size_t not_horn = 0;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::size_t n = 2 + (seed % (most_variables - 1));
    const Cnf cnf = random_cnf(n, random);
    Oracle oracle = cnf_oracle(cnf, {.policy = kPolicies[seed % 3], .seed = seed});
    limit(oracle);
    const Result result = run(horn_setup(oracle, {.variant = kVariants[random.below(3)]}));
    const std::vector<bool> table = cnf_table(cnf);
    const std::vector<bool> envelope = intersections_of(table);
    ASSERT_EQ(truth_table(rules_of(result), n), envelope);
    ASSERT_EQ(result.status, envelope == table ? Status::kExact : Status::kEnvelope);
    EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kProved);
    if (envelope == table) continue;
    expect_true_witnesses(result, table);
    ++not_horn;
  }
  EXPECT_GT(not_horn, count / 5);
}

TEST(HornEnvelope, EqualsBruteForceOnRandomCnfs) {
  expect_envelopes(44, 12, [](Oracle& /*oracle*/) {});
}

TEST(HornEnvelope, NeedsNoImplicationOracle) {
  expect_envelopes(33, 12, [](Oracle& oracle) { oracle.implication.reset(); });
}

TEST(HornEnvelope, NeedsOnlyThatSingleNegativesAreExcused) {
  expect_envelopes(28, 8, [](Oracle& oracle) {
    oracle.implication.reset();
    oracle.description.knows_envelope = false;
  });
}

/// `x0 | x1`, `x2 -> x3`, `x3 & x4 -> false`.
Cnf either_or() { return {numbered_schema(5), {{1, 2}, {-3, 4}, {-4, -5}}}; }

TEST(HornEnvelope, ClaimsNothingWhereTheOracleHeedsNoExcusal) {
  for (const Policy policy : kPolicies) {
    Oracle oracle = cnf_oracle(either_or(), {.policy = policy});
    oracle.implication.reset();
    oracle.description.knows_envelope = oracle.description.honours_excusals = false;
    const Result result = run(horn_setup(oracle));
    EXPECT_EQ(result.status, Status::kEnvelope);
    EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kNone);
    EXPECT_THAT(result.notes, ::testing::Contains(::testing::HasSubstr("excusals")));
    for (const LearnedRule& learned : findings_of(result).rules) EXPECT_FALSE(learned.certain);
  }
}

TEST(HornEnvelope, ABudgetLeavesOnlyTrueRulesCertain) {
  const Oracle oracle =
      cnf_oracle({numbered_schema(9), {{1, 2}, {-3, 4}, {-4, -5}, {-6, -7, 8}, {-9, 1}}},
                 {.policy = Policy::kSmallest});
  const Result whole = run(horn_setup(oracle));
  std::size_t most_certain = 0;
  for (std::uint64_t budget = 0; budget < whole.queries.asked(); budget += 1 + (budget / 8)) {
    SessionSetup setup = horn_setup(oracle);
    setup.max_questions = budget;
    const Result part = run(setup);
    EXPECT_EQ(part.status, Status::kStopped);
    HornTheory certain = findings_of(part).certain_rules;
    for (const LearnedRule& learned : findings_of(part).rules) {
      if (learned.certain) certain.push_back(learned.rule);
    }
    for (const Rule& rule : certain) EXPECT_TRUE(entails(rules_of(whole), rule));
    most_certain = std::max(most_certain, certain.size());
  }
  EXPECT_GT(most_certain, 0);
}

TEST(HornLearner, WrongMembershipAnswersAreAskedAgainWhenTheyClash) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const HornTheory target = small_theory(10, 14, random);
    const Simulation noisy{.policy = Policy::kLargest, .seed = seed, .noise = 0.05};
    SessionSetup setup =
        horn_setup(horn_oracle(numbered_schema(10), target, noisy),
                   {.without = {HornTechnique::kEnvelope, HornTechnique::kPositiveCollection}});
    setup.repeat_confidence = 0.99;
    const Result result = run(setup);
    EXPECT_EQ(result.status, Status::kExact) << seed;
    EXPECT_EQ(rules_of(result), canonical_basis(target)) << seed;
  }
}

Result from_examples(std::vector<Example> examples, HornTheory background = {}) {
  return run({.schema = numbered_schema(3),
              .learner = horn_learner(),
              .examples = std::move(examples),
              .background = std::move(background)});
}

TEST(HornFromExamples, GivesTheirStrongestRulesAndCallsOnlyTheBackgroundCertain) {
  const Rule given{{3, {0}}, {3, {1}}};
  const Result result =
      from_examples({positive({3, {0, 1}}), positive({3, {1, 2}}), positive({3, {}})}, {given});
  EXPECT_EQ(result.status, Status::kUndetermined);
  EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kNone);
  EXPECT_EQ(truth_table(rules_of(result), 3),
            (std::vector<bool>{true, false, true, true, false, false, true, false}));
  for (const LearnedRule& learned : findings_of(result).rules) {
    EXPECT_EQ(learned.certain, learned.rule == given);
  }
}

TEST(HornFromExamples, NeverRejectsAPositiveWithUnknownValues) {
  const Example partial{{1, kUnknownValue, 0}, Label::kPositive};
  const Result result = from_examples({positive({3, {0, 1, 2}}), partial}, {{{3, {0}}, {3, {1}}}});
  EXPECT_NE(classify(rules_of(result), partial.instance), Label::kNegative);
}

TEST(HornFromExamples, ANegativeIntersectionIsAWitnessAndNoConflict) {
  const Result result =
      from_examples({positive({3, {0, 1}}), positive({3, {1, 2}}), negative({3, {1}})});
  EXPECT_EQ(result.status, Status::kEnvelope);
  EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kNone);
  ASSERT_EQ(findings_of(result).witnesses.size(), 1);
  EXPECT_EQ(findings_of(result).witnesses[0].negative, negative({3, {1}}));
}

TEST(HornFromExamples, BothLabelsOnOneInstanceAreInconsistent) {
  const Result result = from_examples({positive({3, {0}}), positive({3, {1}}), negative({3, {0}})});
  EXPECT_EQ(result.status, Status::kInconsistent);
  EXPECT_THAT(result.conflict, ::testing::ElementsAre(positive({3, {0}}), negative({3, {0}})));
}

TEST(HornFromExamples, APositiveThatBreaksTheBackgroundNamesTheRulesThatMatter) {
  const Rule first{{3, {0}}, {3, {1}}};
  const Rule second{{3, {1}}, {3, {2}}};
  const Example partial{{1, kUnknownValue, 0}, Label::kPositive};
  const Result result = from_examples({partial}, {first, Rule::forbidding({3, {0, 2}}), second});
  EXPECT_EQ(result.status, Status::kInconsistent);
  EXPECT_EQ(result.conflict, std::vector{partial});
  EXPECT_EQ(result.conflict_rules, (HornTheory{first, second}));
}

TEST(HornLearner, RefusesFeaturesThatAreNotBoolean) {
  EXPECT_THROW(run({.schema = {Feature::integer("Age", 0, 9)}, .learner = horn_learner()}),
               InputError);
}

}  // namespace
}  // namespace querist::testing
