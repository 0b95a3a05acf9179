#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "querist/logic/concepts/version_space/classifier.h"
#include "querist/tests/support/concept_runs.h"
#include "querist/tests/support/tested_runs.h"

namespace querist::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

ConceptRun run_against(const Schema& schema, std::function<Label(const Instance&)> label,
                       std::vector<Example> examples) {
  return ConceptRun({.name = "test",
                     .description = {.schema = schema},
                     .membership = std::make_shared<FunctionOracle>(std::move(label))},
                    std::move(examples));
}

// Learns `conditions` random conditions from one positive over some seeds; returns the questions.
std::uint64_t questions_for(
    const Schema& schema, std::size_t conditions, std::uint64_t seeds,
    const std::function<void(ConceptRun&)>& prepare = [](auto&) {}, Simulation simulation = {},
    Language language = Language::kConjunctions) {
  std::uint64_t questions = 0;
  for (simulation.seed = 0; simulation.seed < seeds; ++simulation.seed) {
    const Conjunction target =
        families::random_conjunction(schema, conditions, simulation.seed, language);
    ConceptRun run = ConceptRun::from_positive(schema, target, simulation);
    run.settings.language = language;
    prepare(run);
    const Result result = run.learn();
    EXPECT_EQ(result.status, Status::kExact);
    EXPECT_EQ(concept_findings(result).specific, target);
    questions +=
        result.queries.membership +
        (result.queries.equivalence * static_cast<std::uint64_t>(run.setup.equivalence_cost));
  }
  return questions;
}

TEST(CandidateElimination, FindsSmallRandomTargetsInEveryMode) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Schema schema = mixed_schema(random);
    const Language language =
        random.chance(0.5) ? Language::kConjunctions : Language::kInternalDisjunction;
    const std::vector<Conjunction> all = every_conjunction(schema, language);
    const Conjunction& target = all[random.below(all.size())];
    ConceptRun run(concept_oracle(schema, target, {.seed = seed}));
    if (seed % 3 != 0) run.with_equivalence();
    if (seed % 3 == 2) run.setup.membership.reset();
    run.settings = {.language = language,
                    .prior = random.chance(0.5) ? Prior::kUniform : Prior::kConditions,
                    .selection = random.chance(0.3) ? Selection::kRandom : Selection::kBest,
                    .is_textbook = random.chance(0.2),
                    .search = 1000};
    if (!target.empty && random.chance(0.3)) {
      run.setup.examples = {
          yes(positive_of(target, schema, random).instance.with(0, kUnknownValue))};
    }
    const Result result = run.learn();
    ASSERT_EQ(result.status, Status::kExact);
    ASSERT_EQ(concept_findings(result).specific, target);
    ASSERT_EQ(concept_findings(result).general, std::vector{target});
    ASSERT_EQ(result.queries.remembered, 0);
  }
}

TEST(CandidateElimination, EndsEnjoySportWithinThreeQuestionsForEachTarget) {
  const auto [schema, rows] = enjoy_sport();
  const auto targets = fitting(every_conjunction(schema, Language::kConjunctions), rows);
  ASSERT_EQ(targets.size(), 6);
  for (const Conjunction& target : targets) {
    for (int mode = 0; mode < 3; ++mode) {
      ConceptRun run(concept_oracle(schema, target), rows);
      if (mode == 1) run.with_equivalence();
      if (mode == 2) run.settings = EliminationSettings::textbook();
      const Result result = run.learn();
      EXPECT_EQ(concept_findings(result).specific, target);
      EXPECT_LE(result.queries.asked() - result.queries.checks, 3) << mode;
    }
  }
}

TEST(CandidateElimination, AsksNoMoreThanItUsedTo) {
  EXPECT_LE(questions_for(numbered_schema(20), 10, 5), 104);
  EXPECT_LE(questions_for(numbered_schema(100), 5, 5), 165);
  EXPECT_LE(questions_for(numbered_schema(1000), 5, 1), 52);
  EXPECT_LE(questions_for(four_integers(), 4, 3), 465);
  const Schema colours = [] {
    Schema schema;
    for (const Feature& f : numbered_schema(12))
      schema.push_back(Feature::nominal(f.name, {"a", "b", "c", "d", "e"}));
    return schema;
  }();
  EXPECT_LE(questions_for(colours, 3, 5, [](auto&) {}, {}, Language::kInternalDisjunction), 128);
}

TEST(CandidateElimination, TheUniformPriorAsksOnceForEachFeature) {
  EXPECT_EQ(questions_for(numbered_schema(40), 3, 1,
                          [](auto& run) { run.settings.prior = Prior::kUniform; }),
            40);
}

TEST(CandidateElimination, UsesEquivalenceOnlyWhereItPays) {
  const Schema schema = numbered_schema(200);
  const auto at_cost = [](double cost) {
    return [cost](ConceptRun& run) { run.with_equivalence().setup.equivalence_cost = cost; };
  };
  const std::uint64_t alone = questions_for(schema, 8, 2);
  EXPECT_LT(questions_for(schema, 8, 2, at_cost(1), {.policy = Policy::kRandom}), alone / 3);
  EXPECT_LE(questions_for(schema, 8, 2, at_cost(1), {.policy = Policy::kSmallest}), alone + 10);
  EXPECT_EQ(questions_for(schema, 8, 2, at_cost(50)), alone);
}

TEST(CandidateElimination, HalvesRangesWhereCounterexamplesOnlyCreep) {
  // Of a counterexample on each side of the guess, it gives the one that teaches least.
  struct Creeping : EquivalenceOracle {
    Judgement check(const Hypothesis& hypothesis, const Excusal& /*excused*/,
                    const Request& /*request*/) override {
      const ValueSet guess = allowed_values(std::get<Conjunction>(hypothesis), 0, schema);
      for (const Value n : {guess.min(), guess.max(), guess.min() - 1, guess.max() + 1}) {
        const bool is_positive = n >= 1234 && n <= 876'543;
        if (is_positive != guess.contains(n))
          return {Verdict::kRefuted, Example{{n}, label_of(is_positive)}};
      }
      return {Verdict::kHolds};
    }
    Schema schema{Feature::integer("n", 0, 1'000'000)};
  };
  const auto creeping = std::make_shared<Creeping>();
  ConceptRun run(
      {.name = "test", .description = {.schema = creeping->schema}, .equivalence = creeping},
      {yes({500'000})});
  const Result result = run.with_equivalence().learn();
  EXPECT_EQ(result.status, Status::kExact);
  EXPECT_LE(result.queries.equivalence, 45);
}

TEST(CandidateElimination, AnEquivalenceOracleExposesATargetOutsideTheLanguage) {
  const HornTheory either{Rule::forbidding(AttributeSet(3, {0, 1}))};
  const Result result =
      ConceptRun(horn_oracle(numbered_schema(3), either)).with_equivalence().learn();
  EXPECT_EQ(result.status, Status::kInconsistent);
  EXPECT_EQ(result.conflict.size(), 3);
}

TEST(CandidateElimination, GivesUpTheSearchForAPositiveAndSaysSo) {
  ConceptRun run(concept_oracle(numbered_schema(30), Conjunction::nothing()));
  run.settings.search = 7;
  std::vector<std::string> announced;
  run.setup.announce = [&](const std::string& sentence) { announced.push_back(sentence); };
  const Result result = run.learn();
  EXPECT_EQ(result.status, Status::kUndetermined);
  EXPECT_EQ(result.queries.membership, 7);
  EXPECT_EQ(concept_findings(result).specific, std::nullopt);
  EXPECT_THAT(announced, Contains(HasSubstr("SessionSetup::examples")));
  EXPECT_THAT(result.notes, Contains(HasSubstr("SessionSetup::examples")));
}

TEST(CandidateElimination, GoesRoundScatteredUnansweredQuestions) {
  EXPECT_LE(questions_for(numbered_schema(60), 4, 5, [](auto&) {}, {.unknown = 0.2}), 155);
  EXPECT_LE(questions_for(four_integers(), 4, 2, [](auto&) {}, {.unknown = 0.2}), 404);
}

TEST(CandidateElimination, SinglesOutAFeatureThatTheOracleNeverAnswersFor) {
  const Result result =
      run_against(numbered_schema(100),
                  [](const Instance& x) {
                    return x[17] == 0 ? Label::kUnknown : label_of(x[3] == 1 && x[60] == 1);
                  },
                  {yes(Instance(AttributeSet::full(100)))})
          .learn();
  EXPECT_EQ(result.status, Status::kUndetermined);
  EXPECT_EQ(concept_findings(result).version_space_size, "2");
  EXPECT_THAT(result.notes, Contains("Still open: what the concept asks of x17."));
  EXPECT_LE(result.queries.membership, 33);
}

TEST(CandidateElimination, ClosesInOnAnUnansweredStretchFromBothEnds) {
  const Result result = run_against({Feature::integer("n", 0, 1'000'000)},
                                    [](const Instance& x) {
                                      return x[0] > 300'000 && x[0] < 700'000
                                                 ? Label::kUnknown
                                                 : label_of(x[0] <= 500'000);
                                    },
                                    {yes({0})})
                            .learn();
  const ConceptFindings& findings = concept_findings(result);
  EXPECT_EQ(findings.specific->conditions[0].matching.max(), 300'000);
  EXPECT_EQ(findings.general[0].conditions[0].matching.max(), 699'999);
  EXPECT_LE(result.queries.membership, 42);
}

TEST(CandidateElimination, StopsAskingAnOracleThatNeverKnows) {
  const Result result = run_against(numbered_schema(200), [](auto&) { return Label::kUnknown; },
                                    {yes(Instance(AttributeSet(200)))})
                            .learn();
  EXPECT_EQ(result.status, Status::kUndetermined);
  EXPECT_EQ(result.queries.membership, 64);
}

TEST(CandidateElimination, ToleratesALieWhereverItFalls) {
  const Schema schema = numbered_schema(10);
  const Conjunction target = families::random_conjunction(schema, 3, 1);
  for (int lie = 0; lie < 16; ++lie) {
    Random random(1);
    int asked = 0;
    ConceptRun run = run_against(
        schema,
        [&](const Instance& x) {
          return label_of((classify(target, x) == Label::kPositive) != (asked++ == lie));
        },
        {positive_of(target, schema, random)});
    run.settings.tolerance = 1;
    const Result result = run.learn();
    EXPECT_EQ(result.status, Status::kExact) << lie;
    EXPECT_EQ(concept_findings(result).specific, target) << lie;
    EXPECT_LE(result.queries.membership, 19) << lie;
  }
}

TEST(CandidateElimination, AsksAgainAboutAMinimalClashBeforeGivingUp) {
  Context context{.schema = numbered_schema(2),
                  .examples = {no({1, 1}), yes({0, 0}), yes({0, 1}), no({0, 1})}};
  std::vector<Example> rechecked;
  context.recheck = [&](auto examples, auto&) {
    rechecked.assign(examples.begin(), examples.end());
  };
  const auto learner = candidate_elimination(context);
  learner->run();
  EXPECT_EQ(rechecked, (std::vector{yes({0, 1}), no({0, 1})}));
  EXPECT_EQ(learner->result().conflict, rechecked);
}

TEST(CandidateElimination, NeverAsksAboutWhatBreaksABackgroundRule) {
  const Schema schema = numbered_schema(6);
  const HornTheory rules{{AttributeSet(6, {0}), AttributeSet(6, {1, 2})}};
  ConceptRun run = run_against(schema,
                               [&](const Instance& x) {
                                 EXPECT_TRUE(is_model(rules, x.true_attributes()));
                                 return label_of(x[1] == 1 && x[2] == 1);
                               },
                               {yes(Instance(AttributeSet::full(6)))});
  run.setup.background = rules;
  const Result result = run.learn();
  EXPECT_EQ(concept_findings(result).specific->conditions.size(), 2);
  EXPECT_EQ(result.queries.deduced, 2);

  run.setup.examples = {yes({1, 0, 1, 1, 1, 1})};
  EXPECT_EQ(run.learn().conflict_rules, rules);
}

TEST(CandidateElimination, SettlesEveryRowOfAPool) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Table table{mixed_schema(random), {}};
    const std::vector<Conjunction> all = every_conjunction(table.schema, Language::kConjunctions);
    const Conjunction& target = all[random.below(all.size())];
    for (int i = 0; i < 30; ++i) {
      const Instance row = any_instance(table.schema, random, seed % 2 == 0 ? 0 : 0.1);
      if (classify(target, row) != Label::kUnknown)
        table.rows.push_back({row, classify(target, row)});
    }
    ConceptRun run(pool_oracle(table));
    if (seed % 3 == 0) run.settings.selection = Selection::kRandom;
    const Classifier classifier(run.learn());
    for (const Example& row : table.rows) {
      const Label label = classifier.vote(row.instance).label;
      EXPECT_TRUE(label == row.label || (label == Label::kUnknown && !row.instance.is_complete()))
          << seed;
    }
  }
}

TEST(CandidateElimination, GoesThroughAPoolHoweverManyRowsGoUnanswered) {
  Table table{{Feature::integer("n", 0, 99)}, {}};
  for (Value n = 1; n < 100; ++n) table.rows.push_back({{n}, Label::kUnknown});
  const Result result = ConceptRun(pool_oracle(table), {yes({0})}).learn();
  EXPECT_EQ(result.queries.membership, 99);
  EXPECT_THAT(result.notes, Contains("99 rows of the pool could not be settled."));
}

TEST(CandidateElimination, AResultHoldsAllThatItTakesToCountTheVotes) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    SessionSetup setup{.schema = mixed_schema(random)};
    const EliminationSettings settings{
        .language = seed % 2 == 0 ? Language::kConjunctions : Language::kInternalDisjunction,
        .tolerance = seed % 5 == 0 ? 1U : 0U};
    for (int i = 0; i < 4; ++i) {
      setup.examples.push_back(
          {any_instance(setup.schema, random, 0.1), label_of(random.chance(0.4))});
    }
    const auto members = fitting(every_conjunction(setup.schema, settings.language), setup.examples,
                                 static_cast<std::ptrdiff_t>(settings.tolerance));
    if (members.empty()) continue;
    setup.learner = [&](Context& context) { return candidate_elimination(context, settings); };
    const Instance instance = any_instance(setup.schema, random);
    EXPECT_NEAR(*Classifier(Session(setup).run()).vote(instance).share,
                static_cast<double>(fitting(members, {yes(instance)}).size()) /
                    static_cast<double>(members.size()),
                1e-9)
        << seed;
  }
}

TEST(CandidateElimination, WatchingARunChangesNoQuestion) {
  struct Watcher : SessionListener {
    void on_asking(Session& session) override {
      EXPECT_EQ(session.result().status, Status::kStopped);
      EXPECT_FALSE(session.learner().outline().empty());
    }
  };
  const Schema schema = numbered_schema(30);
  ConceptRun run =
      ConceptRun::from_positive(schema, families::random_conjunction(schema, 4, 1), {});
  const Result plain = run.learn();
  run.setup.listeners.push_back(std::make_shared<Watcher>());
  run.setup.explain = [](auto&) {};
  EXPECT_EQ(run.learn().findings, plain.findings);
}

}  // namespace
}  // namespace querist::testing
