#include "querist/learner/equivalence/testing.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <unordered_set>

#include "querist/learner/equivalence/sampling.h"
#include "querist/logic/scaling.h"
#include "querist/tests/support/tested_runs.h"

namespace querist::testing {
namespace {

using ::testing::HasSubstr;

Label a_needs_b_or_c(const Instance& x) { return label_of(x[0] == 0 || x[1] == 1 || x[2] == 1); }

/// Every intersection of one or more positives.
TruthTable envelope_of(TruthTable table) {
  for (std::size_t x = table.size(); x-- > 0;) {
    for (std::size_t y = x + 1; table[x] && y < table.size(); ++y) {
      if (table[y]) table[x & y] = true;
    }
  }
  return table;
}

TEST(Testing, AllThatItProvesToBeAllowedIsPositive) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const TruthTable target = random_clauses(8, 1 + random.below(8), true, random);
    TestedRun run(target);
    const Result result = run.learn();
    ASSERT_EQ(result.status, Status::kApproximate) << seed;
    EXPECT_THAT(result.guarantee.statement, HasSubstr("everything that these allow works")) << seed;
    EXPECT_THAT(result.guarantee.assumes, ::testing::Contains("the target is Horn"));
    const TruthTable learned = truth_table(result);
    for (std::size_t x = 0; x < target.size(); ++x) ASSERT_TRUE(!learned[x] || target[x]) << seed;
    const std::vector<Instance>& asked = run.oracle->asked;
    EXPECT_EQ(result.queries.membership, asked.size());
    EXPECT_EQ(std::unordered_set(asked.begin(), asked.end()).size(), asked.size());
    EXPECT_EQ(result.queries.equivalence, 0);
  }
}

TEST(Testing, ExhaustiveProvesTheTargetOrItsEnvelope) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const TruthTable target = random_clauses(6, 1 + random.below(6), seed % 2 == 0, random);
    TestedRun run(target);
    run.plan.exhaustive = true;
    const Result result = run.learn();
    const TruthTable envelope = envelope_of(target);
    EXPECT_EQ(truth_table(result), envelope) << seed;
    EXPECT_EQ(result.status, envelope == target ? Status::kExact : Status::kEnvelope) << seed;
    EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kProved);
    EXPECT_EQ(result.queries.membership - result.queries.repeated, 64);
  }
}

TEST(Testing, ExhaustiveRefusesALargeSpaceBeforeAnyQuestion) {
  TestedRun run(21, a_needs_b_or_c);
  run.plan.exhaustive = true;
  EXPECT_THROW(run.learn(), InputError);
  EXPECT_TRUE(run.oracle->asked.empty());
}

TEST(Testing, ErrorBoundsHoldUnderEachDistribution) {
  for (const auto from : {Distribution::kUniform, Distribution::kBorder, Distribution::kRows}) {
    // With the other stages off, the sample alone has to keep the promise.
    const PacTally tally = check_error_bounds(40, 8, {.distribution = from, .stage_cap = 0});
    EXPECT_GE(tally.claims, 20);
    EXPECT_GT(tally.not_horn, 0);
    EXPECT_LE(tally.false_claims * 20, tally.claims);
  }
}

TEST(Testing, SampleSizesShareOutDelta) {
  EXPECT_EQ(tester::sample_size(0.1, 0.05, 1), 37);
  EXPECT_EQ(tester::sample_size(0.1, 0.05, 2), 44);
  EXPECT_EQ(tester::sample_size(0.01, 0.05, 1), 369);
}

TEST(Testing, FindsThatATargetIsNotHornWhateverTheSeed) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    TestedRun run(20, a_needs_b_or_c);
    run.setup.seed = seed;
    const Result result = run.learn();
    ASSERT_EQ(result.status, Status::kEnvelope) << seed;
    const auto& findings = std::get<RuleFindings>(result.findings);
    EXPECT_TRUE(findings.rules.empty()) << seed;
    ASSERT_FALSE(findings.witnesses.empty());
    EXPECT_EQ(a_needs_b_or_c(findings.witnesses.front().negative.instance), Label::kNegative);
  }
}

TEST(Testing, ClaimsNoBoundForAnEnvelopeThatIsOftenWrong) {
  TestedRun run(8,
                [](const Instance& x) { return label_of(x.true_attributes().count() % 2 == 0); });
  const Result result = run.learn();
  EXPECT_EQ(result.status, Status::kEnvelope);
  EXPECT_FALSE(result.guarantee.pac);
  EXPECT_THAT(result.guarantee.statement, HasSubstr("no error bound"));
}

TEST(Testing, RarePositivesDoNotLetNothingWorksPass) {
  // Each attribute needs the one before: 25 positives among 16 million.
  HornTheory chain;
  for (std::size_t i = 1; i < 24; ++i) chain.push_back({{24, {i}}, {24, {i - 1}}});
  TestedRun run(24, [&](const Instance& x) { return classify(chain, x); });
  const Result result = run.learn();
  EXPECT_FALSE(find_difference(chain, hypothesis_of(result), result.schema));
}

TEST(Testing, AsksForAPositiveWhereItFindsNone) {
  const Instance lone(set_of_mask(20, 0x5a5a5));
  TestedRun run(20, [&](const Instance& x) { return label_of(x == lone); });
  for (const std::uint64_t budget : {1000, 10}) {
    run.setup.max_questions = budget;
    const Result result = run.learn();
    EXPECT_EQ(result.status, budget == 10 ? Status::kStopped : Status::kUndetermined);
    EXPECT_TRUE(std::get<RuleFindings>(result.findings).rules.empty());
    EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kNone);
    EXPECT_THAT(result.guarantee.statement, HasSubstr("SessionSetup::examples"));
  }
  run.setup.max_questions.reset();
  run.setup.examples = {{lone, Label::kPositive}};
  const Result result = run.learn();
  EXPECT_EQ(result.status, Status::kUndetermined);  // Another lone positive could be anywhere.
  EXPECT_EQ(classify(hypothesis_of(result), lone), Label::kPositive);
}

TEST(Testing, NothingWorksIsAFindingOnceProved) {
  TestedRun run(TruthTable(16, false));
  run.plan.exhaustive = true;
  const Result result = run.learn();
  EXPECT_EQ(result.status, Status::kExact);
  EXPECT_EQ(truth_table(result), TruthTable(16, false));
}

TEST(Testing, NeverAsksWhatBreaksACertainRule) {
  const Scaling scaling =
      Scaling::with_defaults({Feature::nominal("Sky", {"a", "b", "c", "d", "e"}),
                              Feature::integer("Age", 0, 5), Feature::boolean("Wet")});
  for (const auto from : {Distribution::kUniform, Distribution::kBorder}) {
    for (const bool exhaustive : {false, true}) {
      TestedRun run(10, [](const Instance& x) { return label_of(x[1] == 0 || x[6] == 1); });
      run.setup.background = scaling.background();
      run.plan = {.distribution = from, .exhaustive = exhaustive};
      const Result result = run.learn();
      for (const Instance& x : run.oracle->asked) ASSERT_TRUE(scaling.decode(x));
      EXPECT_TRUE(entails(std::get<HornTheory>(hypothesis_of(result)), {{10, {1}}, {10, {6}}}));
      EXPECT_TRUE(!exhaustive || result.queries.membership == 60);
    }
  }
}

TEST(Testing, AsksOnlyAboutAPool) {
  TestedRun run(6, a_needs_b_or_c);
  for (const std::uint64_t mask : {0, 3, 5, 7, 9, 63}) {
    run.setup.pool.push_back({Instance(set_of_mask(6, mask))});
  }
  const Result result = run.learn();
  EXPECT_EQ(result.guarantee.pac.value().distribution, "rows");
  for (const Instance& x : run.oracle->asked) {
    EXPECT_EQ(std::ranges::count(run.setup.pool, x, &Example::instance), 1);
  }
}

TEST(Testing, QuestionsDoNotDependOnJobs) {
  Random random(7);
  const TruthTable target = random_clauses(12, 8, true, random);
  std::vector<std::unordered_set<Instance>> asked;
  std::vector<Result> results;
  for (const std::size_t jobs : {1, 8}) {
    TestedRun run(target);
    run.setup.jobs = run.setup.membership->description.concurrency = jobs;
    run.setup.membership->description.is_fast = false;
    results.push_back(run.learn());
    asked.emplace_back(run.oracle->asked.begin(), run.oracle->asked.end());
  }
  EXPECT_EQ(asked[0], asked[1]);
  EXPECT_EQ(results[0].findings, results[1].findings);
}

TEST(Testing, AStageThatIsCutShortProvesNothing) {
  TestedRun run(30, [](const Instance& /*x*/) { return Label::kPositive; });
  run.plan.stage_cap = 5;
  const Result result = run.learn();
  EXPECT_THAT(result.guarantee.statement, ::testing::Not(HasSubstr("proved")));
  EXPECT_EQ(result.queries.membership, 1 + 5 + 5 + 37);
  EXPECT_TRUE(result.guarantee.pac);
}

TEST(Testing, CannotTellIsNeitherProofNorSample) {
  TestedRun run(10, [](const Instance& x) {
    return x.true_attributes().count() < 2 ? Label::kPositive : Label::kUnknown;
  });
  for (const bool exhaustive : {false, true}) {
    run.plan.exhaustive = exhaustive;
    const Result result = run.learn();
    EXPECT_EQ(result.status, Status::kApproximate);
    EXPECT_THAT(result.guarantee.statement, HasSubstr("could not tell"));
    EXPECT_THAT(result.guarantee.statement, ::testing::Not(HasSubstr("proved")));
    EXPECT_FALSE(result.guarantee.pac);
  }
}

TEST(Testing, SaysWhatEachStageWillCostWithoutFlooding) {
  TestedRun run(12, [](const Instance& x) { return label_of(x[0] == 0 || x[1] == 0); });
  std::vector<std::string> said;
  run.setup.announce = [&](const std::string& sentence) { said.push_back(sentence); };
  static_cast<void>(run.learn());
  for (const char* stage : {"characteristic models", "probing", "rules are enough", "sampling"}) {
    EXPECT_THAT(said, ::testing::Contains(::testing::AllOf(HasSubstr(stage), HasSubstr("about"))));
  }
  EXPECT_LE(said.size(), 8);
}

}  // namespace
}  // namespace querist::testing
