#include <gtest/gtest.h>

#include "querist/learner/bias/comparison.h"
#include "querist/learner/bias/find_s.h"
#include "querist/learner/bias/rote.h"
#include "querist/tests/support/concept_runs.h"

namespace querist::testing {
namespace {

std::vector<Label> labels_of(const BiasedView& view) {
  std::vector<Label> labels;
  for (const Vote& vote : view.votes) labels.push_back(vote.label);
  return labels;
}

TEST(Bias, TheStrongerTheBiasTheMoreOfEnjoySportIsLabelled) {
  using enum Label;
  const std::vector<Example> instances{{{0, 0, 0, 0, 1, 1}},
                                       {{2, 1, 0, 1, 0, 0}},
                                       {{0, 0, 0, 1, 0, 0}},
                                       {{0, 1, 0, 0, 0, 0}},
                                       {{0, 0, 0, 0, 0, 0}}};
  const std::vector<BiasedView> views =
      compare_biases(enjoy_sport(), Language::kConjunctions, instances);
  EXPECT_EQ(labels_of(views[0]), (std::vector{kUnknown, kUnknown, kUnknown, kUnknown, kPositive}));
  EXPECT_EQ(labels_of(views[1]), labels_of(views[0]));
  EXPECT_EQ(labels_of(views[2]),
            (std::vector{kPositive, kNegative, kUnknown, kUnknown, kPositive}));
  EXPECT_EQ(labels_of(views[3]),
            (std::vector{kPositive, kNegative, kNegative, kNegative, kPositive}));
  const std::vector<int> votes{6, 0, 3, 2};
  for (std::size_t i = 0; i < votes.size(); ++i) {
    EXPECT_EQ(views[0].votes[i].share, std::nullopt);
    EXPECT_EQ(views[1].votes[i].share, 0.5);
    EXPECT_EQ(views[2].votes[i].yes->value, votes[i]);
  }
}

TEST(Bias, UnseenInstancesAreAllTheOthersOrASample) {
  EXPECT_EQ(unseen_instances(enjoy_sport(), 1000, 0).size(), 92);
  const std::vector<Example> sample = unseen_instances(enjoy_sport(), 10, 0);
  EXPECT_EQ(sample.size(), 10);
  for (const Example& seen : enjoy_sport().rows) {
    EXPECT_EQ(std::ranges::count(sample, seen.instance, &Example::instance), 0);
  }
}

TEST(Unbiased, CountsTwoConceptsForEachUnseenInstance) {
  SessionSetup setup{.schema = enjoy_sport().schema,
                     .learner = unbiased_elimination,
                     .examples = enjoy_sport().rows};
  EXPECT_EQ(concept_findings(Session(setup).run()).version_space_size,
            mpz_class(mpz_class(1) << 92).get_str());
  setup = {.schema = numbered_schema(20), .learner = unbiased_elimination};
  EXPECT_EQ(concept_findings(Session(setup).run()).version_space_size, "2^1048576");
}

TEST(Rote, AsksAboutEveryInstanceThatNoExampleOrRuleSettles) {
  const HornTheory rules{Rule::forbidding(AttributeSet(3, {0, 1}))};
  ConceptRun run(horn_oracle(numbered_schema(3), rules), {yes({0, 0, 0})});
  run.setup.learner = rote_learner;
  run.setup.background = rules;
  const Result result = run.learn();
  EXPECT_EQ(result.status, Status::kExact);
  EXPECT_EQ(result.queries.membership, 5);
  EXPECT_EQ(concept_findings(result).positives.size(), 6);
}

TEST(Rote, IsInconsistentOnlyWhereAnInstanceHasBothLabels) {
  Context context{.schema = numbered_schema(2), .examples = {yes({0, 1}), no({1, 1}), no({0, 1})}};
  const auto learner = rote_learner(context);
  learner->run();
  EXPECT_EQ(learner->result().conflict, (std::vector{yes({0, 1}), no({0, 1})}));
}

TEST(FindS, ReachesTheTargetByCounterexamples) {
  const Schema schema = numbered_schema(12);
  const Conjunction target = families::random_conjunction(schema, 4, 1);
  ConceptRun run(concept_oracle(schema, target, {.policy = Policy::kSmallest}));
  run.with_equivalence().setup.learner = [](Context& context) { return find_s(context); };
  const Result result = run.learn();
  EXPECT_EQ(result.status, Status::kExact);
  EXPECT_EQ(concept_findings(result).specific, target);
  EXPECT_EQ(result.queries.membership, 0);
  EXPECT_LE(result.queries.equivalence, 1 + 8 + 1);
}

}  // namespace
}  // namespace querist::testing
