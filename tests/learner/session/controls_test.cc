#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "querist/tests/support/drawn_runs.h"
#include "querist/tests/support/troubled_oracle.h"

namespace querist::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

/// The constraint learner on a drawn target that allows something, behind a program with troubles.
struct TroubledRun {
  TroubledRun(std::uint64_t seed, Trouble trouble)
      : random(seed), target(random.chance(0.5), random) {
    const auto accepts = [this](const Instance& x) { return target.accepts(x); };
    while (std::ranges::none_of(target.instances, accepts)) target = DrawnTarget(true, random);
    program = std::make_shared<TroubledProgram>(accepts, trouble, seed);
    setup = {.schema = target.schema,
             .learner = constraint_learner(),
             .membership = oracle_of(program, target.schema),
             .seed = seed};
  }

  Result run() const { return Session(setup).run(); }
  Result run_with(const std::string& path) const {
    SessionSetup stored = setup;
    stored.store = std::make_shared<AnswerStore>(path, StoreHeader{target.schema});
    return Session(std::move(stored)).run();
  }
  [[nodiscard]] bool is_right(const Result& result) const {
    const Constraints found = forbidden_by(constraints_of(result));
    return result.status != Status::kStopped &&
           std::ranges::all_of(target.instances, [&](const Instance& x) {
             return classify(found, x) == label_of(program->works(x));
           });
  }

  Random random;
  DrawnTarget target;
  std::shared_ptr<TroubledProgram> program;
  SessionSetup setup;
};

struct TroubledScore {
  int right = 0;
  int wrong_and_exact = 0;
};

TroubledScore score_under(Trouble trouble, std::uint64_t runs) {
  TroubledScore score;
  for (std::uint64_t seed = 0; seed < runs; ++seed) {
    const TroubledRun run(seed, trouble);
    const Result result = run.run();
    EXPECT_EQ(result.queries.membership, run.program->runs);
    score.right += run.is_right(result) ? 1 : 0;
    score.wrong_and_exact += !run.is_right(result) && result.status == Status::kExact ? 1 : 0;
  }
  return score;
}

TEST(Controls, FalseRefusalsMakeNoConstraint) {
  const TroubledScore score = score_under({.false_refusals = 0.02}, 200);
  RecordProperty("right", score.right);
  EXPECT_GE(score.right, 196);
  EXPECT_EQ(score.wrong_and_exact, 0);
}

TEST(Controls, WrongAnswersOfEitherKindAreOutvoted) {
  const TroubledScore score = score_under({.false_refusals = 0.01, .false_successes = 0.01}, 200);
  EXPECT_GE(score.right, 196);
  EXPECT_LE(score.wrong_and_exact, 1) << "a wrong yes on which no condition rests goes unnoticed";
}

TEST(Controls, AVeryFlakyProgramIsRepeatedMoreAndSaidToWaver) {
  EXPECT_GE(score_under({.false_refusals = 0.15}, 100).right, 90);
  TroubledRun run(1, {.false_refusals = 0.15});
  run.program->works = [](const Instance&) { return true; };
  const Result result = run.run();
  EXPECT_EQ(result.status, Status::kApproximate);
  EXPECT_THAT(result.notes, Contains(HasSubstr("waver")));
}

TEST(Controls, AnOutageAtAnyRunStopsTheRunAndIsAskedAgainOnceMended) {
  int stopped = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    TroubledRun run(seed, {.outage_from = 1 + (seed % 20), .outage_until = UINT64_MAX});
    const TestFolder folder;
    const Result first = run.run_with(folder / "store");
    stopped += first.status == Status::kStopped ? 1 : 0;
    EXPECT_TRUE(first.status == Status::kStopped || run.is_right(first)) << seed;
    run.program->trouble = {};
    EXPECT_TRUE(run.is_right(run.run_with(folder / "store"))) << seed;
  }
  EXPECT_GT(stopped, 25);
}

TEST(Controls, AShortOutageIsWaitedOut) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    TroubledRun run(seed, {.outage_from = 4, .outage_until = 5 + (seed % 45)});
    run.setup.examples = {
        {*std::ranges::find_if(run.target.instances, run.program->works), Label::kPositive}};
    EXPECT_TRUE(run.is_right(run.run())) << seed;
  }
}

TEST(Controls, AChangedProgramIsNeverGivenItsOldResult) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    TroubledRun run(seed, {});
    const TestFolder folder;
    const Result first = run.run_with(folder / "store");
    const Result again = run.run_with(folder / "store");
    EXPECT_EQ(again.findings, first.findings);
    EXPECT_EQ(again.queries.membership, again.queries.controls);
    const std::size_t a = run.random.below(2);
    run.program->works = [&](const Instance& x) {
      return run.target.accepts(x) && (x[a] != 1 || x[a + 1] != 0);
    };
    try {
      const Result changed = run.run_with(folder / "store");
      EXPECT_TRUE(changed.status == Status::kStopped || run.is_right(changed)) << seed;
    } catch (const ChangedOracle& change) {
      EXPECT_THAT(change.what(), HasSubstr("worked then, but fails now"));
    }
  }
}

TEST(Controls, AGivenExampleThatIsWrongGivesWayToItsRuns) {
  TroubledRun run(0, {});
  run.program->works = [](const Instance& x) { return x[0] == 0; };
  const Instance zeros = run.target.instances.front();
  run.setup.examples = {{zeros.with(0, 1), Label::kPositive}};
  EXPECT_THAT(run.run().notes, Contains(HasSubstr("should work, but fails")));
  run.setup.examples.push_back({zeros, Label::kPositive});
  run.setup.examples.push_back({zeros.with(1, 1), Label::kNegative});
  const Result result = run.run();
  EXPECT_TRUE(run.is_right(result));
  EXPECT_THAT(result.notes, Contains(HasSubstr("goes by the runs")).Times(2));
}

}  // namespace
}  // namespace querist::testing
