#include "querist/learner/equivalence/service.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <unordered_set>

#include "querist/logic/notation.h"
#include "querist/tests/support/tested_runs.h"

namespace querist::testing {
namespace {

TEST(TestingService, CountsEveryQuestionAndAsksNoneTwice) {
  Random random(3);
  const TruthTable target = random_clauses(9, 5, true, random);
  TestedRun run(target);
  Oracle behind = *run.setup.membership;
  behind.description.is_fast = false;
  behind.description.concurrency = 4;
  run.setup.membership = run.setup.equivalence = testing_service(behind, {.jobs = 4});
  const Result result = run.learn();

  EXPECT_EQ(result.status, Status::kApproximate);
  EXPECT_EQ(truth_table(result), target);
  EXPECT_GT(result.queries.equivalence, 0);
  const std::vector<Instance>& asked = run.oracle->asked;
  EXPECT_EQ(std::unordered_set(asked.begin(), asked.end()).size(), asked.size());
  EXPECT_THAT(result.guarantee.statement,
              ::testing::HasSubstr(counted(asked.size(), "membership question")));
}

TEST(TestingService, TestsConjunctionsOverAnyFeatures) {
  const Schema schema{Feature::integer("Age", 0, 99), Feature::nominal("Sky", {"a", "b", "c"})};
  const Conjunction target{{{0, ValueSet::between(10, 59)}}};
  const auto membership =
      std::make_shared<FunctionOracle>([&](const Instance& x) { return classify(target, x); });
  const Oracle behind{.description = {.schema = schema}, .membership = membership};

  const Oracle service = testing_service(behind, {});
  const Conjunction wide{{{0, ValueSet::between(10, 89)}}};
  EXPECT_EQ(service.equivalence->check(wide, {}, {}).counterexample.value().label,
            Label::kNegative);
  const Judgement right = service.equivalence->check(target, {}, {});
  EXPECT_EQ(right.verdict, Verdict::kNoneFound);
  EXPECT_EQ(right.guarantee.value().pac.value().distribution, "uniform");
  EXPECT_THROW(service.equivalence->check(HornTheory{}, {}, {}), InputError);

  membership->asked.clear();
  const Oracle prover = testing_service(behind, {.plan = {.exhaustive = true}});
  EXPECT_EQ(prover.equivalence->check(target, {}, {}).verdict, Verdict::kHolds);
  EXPECT_EQ(membership->asked.size(), 300);
}

TEST(TestingService, PassesADeliberateRepeatOn) {
  const TestedRun run(TruthTable(4, true));
  const Oracle service = testing_service(*run.setup.membership, {});
  const std::vector<Instance> one{{0, 1}};
  for (const std::uint32_t repetition : {0, 0, 1, 1}) {
    service.membership->classify(one, {.repetition = repetition});
  }
  EXPECT_EQ(run.oracle->asked.size(), 2);
}

TEST(TestingService, NeverSamplesAPerson) {
  TestedRun run(TruthTable(4, true));
  run.setup.membership->description.is_person = true;
  EXPECT_THROW(testing_service(*run.setup.membership, {}), InputError);
}

}  // namespace
}  // namespace querist::testing
