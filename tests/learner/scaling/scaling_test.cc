#include <gtest/gtest.h>

#include <algorithm>

#include "querist/bench/families/families.h"
#include "querist/learner/elimination/candidate_elimination.h"
#include "querist/learner/horn/horn_learner.h"
#include "querist/learner/scaling/rule_setup.h"
#include "querist/learner/scaling/scaled_oracle.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/form.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/tests/support/brute_force.h"
#include "querist/tests/support/test_folder.h"

namespace querist::testing {
namespace {

Schema features_to_scale() {
  return {Feature::boolean("Wet"), Feature::nominal("Sky", {"Sunny", "Cloudy", "Rainy"}),
          Feature::integer("Wind", -1, 2)};
}

Label label_from(const Oracle& oracle, const Instance& instance) {
  return oracle.membership->classify({&instance, 1}, {}).at(0).label;
}

SessionSetup setup_for_rules(const Oracle& oracle) {
  SessionSetup setup{.schema = oracle.description.schema,
                     .learner = horn_learner(),
                     .membership = oracle,
                     .equivalence = oracle};
  scale_for_rules(setup);
  return setup;
}

TEST(ScaledOracle, AgreesWithTheScaledConceptOnEverySetOfAttributes) {
  const Schema schema = features_to_scale();
  const Scaling scaling = Scaling::with_defaults(schema);
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const Conjunction target =
        families::random_conjunction(schema, seed % 4, seed, Language::kInternalDisjunction);
    const Oracle adapted = scaled_oracle(concept_oracle(schema, target));
    const Oracle encoded = cnf_oracle(scaling.encode(target));
    for (const Instance& x : all_instances(adapted.description.schema)) {
      ASSERT_EQ(label_from(adapted, x), label_from(encoded, x)) << seed;
    }
  }
}

TEST(ScaleForRules, LetsTheHornLearnerFindAConceptOverDeclaredFeatures) {
  const Schema schema = features_to_scale();
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Conjunction target = families::random_conjunction(schema, seed % 4, seed);
    const Result result = Session(setup_for_rules(concept_oracle(schema, target))).run();
    EXPECT_EQ(result.status, Status::kExact);
    EXPECT_EQ(result.declared, schema);
    const Constraints learned = forbidden_by(constraints_of(result));
    for (const Instance& x : all_instances(schema)) {
      ASSERT_EQ(classify(learned, x), classify(target, x)) << seed;
    }
  }
}

TEST(ScaleForRules, LeavesAStoreFromWhichAnotherLearnerKnowsTheTarget) {
  const Schema schema = features_to_scale();
  const Conjunction target{{{1, ValueSet::of({2})}, {2, ValueSet::between(1, 2)}}};
  const Oracle oracle = concept_oracle(schema, target);
  const TestFolder folder;
  {
    SessionSetup setup = setup_for_rules(oracle);
    setup.store = std::make_shared<AnswerStore>(
        folder / "s", StoreHeader{.schema = setup.schema, .declared = setup.declared});
    ASSERT_EQ(Session(setup).run().status, Status::kExact);
  }
  const StoreContents declared = read_declared_answers(folder / "s");
  EXPECT_EQ(declared.header.schema, schema);
  ASSERT_FALSE(labelled_examples(declared).empty());
  for (const Example& example : labelled_examples(declared)) {
    EXPECT_EQ(example.label, classify(target, example.instance));
  }
  const Result result =
      Session({.schema = schema,
               .learner = [](Context& context) { return candidate_elimination(context); },
               .membership = oracle,
               .store = std::make_shared<AnswerStore>(folder / "s", StoreHeader{schema})})
          .run();
  EXPECT_EQ(result.queries.asked(), 0);
  EXPECT_EQ(hypothesis_of(result), Hypothesis(target));
}

TEST(ScaledStore, KeepsASetOfAttributesThatStandsForNoValues) {
  const Scaling scaling = Scaling::with_defaults(features_to_scale());
  const std::vector<Answer> answers = {
      {.id = 1, .example = Example{{0, 1, 1, 0, 0, 0}, Label::kNegative}},
      {.id = 2, .example = Example{{1, 0, 1, 1, 0, 0}, Label::kPositive}, .timed_out = true}};
  const TestFolder folder;
  AnswerStore(folder / "s", {.schema = scaling.attributes(), .declared = scaling.features()})
      .append(answers, "");
  EXPECT_EQ(read_answer_store(folder / "s").answers, answers);
  const std::vector<Example> examples = labelled_examples(read_declared_answers(folder / "s"));
  ASSERT_EQ(examples.size(), 1);
  EXPECT_EQ(examples[0].instance, (Instance{1, 2, 0}));
}

TEST(Background, OverAttributesForbidsJustWhatItDidOverValues) {
  const Schema schema = features_to_scale();
  const Scaling scaling = Scaling::with_defaults(schema);
  const Scaling coarse = Scaling::of_table({schema, {{{0, 0, 0}}, {{1, 2, 2}}}});
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Constraints given;
    for (std::uint64_t i = 0; i < 2; ++i) {
      given.forbidden.push_back(families::random_conjunction(schema, 1 + (seed % 3), (2 * seed) + i,
                                                             Language::kInternalDisjunction));
    }
    SessionSetup setup{.schema = scaling.attributes(), .declared = schema};
    add_background(setup, given);
    for (const Instance& x : all_instances(schema)) {
      ASSERT_EQ(classify(setup.background_constraints, scaling.encode(x)), classify(given, x));
      if (classify(given, x) == Label::kNegative) continue;
      ASSERT_EQ(classify(setup.background, scaling.encode(x)), Label::kPositive) << seed;
      ASSERT_EQ(classify(coarse.encode(given), coarse.encode(x)), Label::kPositive) << seed;
    }
  }
}

}  // namespace
}  // namespace querist::testing
