#include "querist/learner/constraints/constraint_learner.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <utility>

#include "querist/learner/constraints/messages.h"
#include "querist/learner/session/session.h"
#include "querist/logic/constraints/row_packing.h"
#include "querist/logic/constraints/simplify.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/tests/support/played_systems.h"

namespace querist::constraint_learner_test {
namespace {

using namespace played;
using constraints::MessageKinds;

/// Up to 3,000 instances, with features of every kind, and constraints of any length.
System drawn_system(std::uint64_t seed) {
  Random random(seed);
  System system;
  const std::uint64_t most = random.chance(0.3) ? 100 : 3000;
  for (std::uint64_t size = 1; size * 2 <= most;) {
    const std::string name = fmt::format("f{}", system.schema.size());
    const std::array kinds = {Feature::boolean(name), Feature::boolean(name),
                              Feature::nominal(name, {"x", "y", "z"}),
                              Feature::ordinal(name, {"a", "b", "c", "d"}),
                              Feature::integer(name, -3, random.between(2, 16))};
    const Feature& feature = kinds[random.below(kinds.size())];
    if (size * feature.value_count() > most) continue;
    size *= system.schema.emplace_back(feature).value_count();
  }
  for (auto count = random.below(5); count > 0; --count) {
    Conjunction never;
    const double share = random.chance(0.2) ? 0.9 : 0.4;
    for (std::size_t i = 0; i < system.schema.size(); ++i) {
      const Feature& feature = system.schema[i];
      const Value low = random.between(feature.min, feature.max);
      if (random.chance(share))
        never.conditions.push_back(between(i, low, random.between(low, feature.max)));
    }
    never = normalised(never, system.schema);
    if (!never.conditions.empty()) system.target.forbidden.push_back(never);
  }
  return system;
}

/// By the seed, messages are absent, shared or misleading, and some answers are "cannot tell".
SessionSetup awkward_setup(const System& system, std::uint64_t seed) {
  const std::vector<Speech> speeches = {
      silence, own_message,
      [](std::size_t broken, const Instance&) { return std::string(broken % 2 + 1, 'e'); },
      [](std::size_t, const Instance& x) { return fmt::format("f{} is wrong", x.hash() % 3); },
      [](std::size_t, const Instance& x) {
        return fmt::format("{:b}", x.hash()).append(x.hash() % 500, 'e') + " " +
               std::string(x.hash() % 997, 'e');
      }};
  SessionSetup setup = setup_for(system, speeches[seed % speeches.size()], seed);
  if (seed % 7 == 2)
    setup.membership = simulated(*setup.membership, {.seed = seed, .unknown = 0.1});
  if (seed % 3 == 0) setup.membership->description.concurrency = setup.jobs = 1 + (seed % 5);
  return setup;
}

TEST(ConstraintLearner, NoClaimIsFalseWhateverTheMessagesSayAndWhereverTheRunStops) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const System system = drawn_system(seed);
    SessionSetup setup = awkward_setup(system, seed);
    if (seed % 4 == 1) setup.max_questions = seed;
    Session session(setup);
    const Result result = session.run();
    expect_true_claims(result, system, session.answers());
  }
}

// In the long run 88% are right, and nearly all the others lack a constraint that forbids few
// cases. A share of 300 runs strays from that by about two points.
TEST(ConstraintLearner, MostDrawnSystemsEndRightAndTheOthersClose) {
  const int runs = 300;
  int right = 0;
  for (std::uint64_t seed = 0; std::cmp_less(seed, runs); ++seed) {
    const System system = drawn_system(seed);
    const Constraints mine = learned(Session(awkward_setup(system, seed)).run());
    int either = 0;
    int both = 0;
    for (const Instance& x : system.instances()) {
      const bool is_allowed = classify(mine, x) == Label::kPositive;
      either += is_allowed || system.allows(x) ? 1 : 0;
      both += is_allowed && system.allows(x) ? 1 : 0;
    }
    right += both == either ? 1 : 0;
    EXPECT_GE(both * 10, either * 9) << seed;
  }
  EXPECT_GE(right, runs * 85 / 100);
}

TEST(ConstraintLearner, EndsExactWithAnOracleThatChecksConstraints) {
  for (std::uint64_t seed = 100; seed < 130; ++seed) {
    SCOPED_TRACE(seed);
    const System system = drawn_system(seed);
    std::vector<Constraint> target;
    for (const Conjunction& never : system.target.forbidden) target.push_back({never});
    SessionSetup setup{.schema = system.schema, .learner = constraint_learner(), .seed = seed};
    setup.equivalence = constraints_oracle(
        system.schema, target,
        {.policy = static_cast<Policy>(seed % 3), .seed = seed, .gives_reasons = seed % 2 == 0});
    if (seed % 5 != 0) setup.membership = setup.equivalence;
    const Result result = Session(setup).run();
    EXPECT_EQ(result.status, Status::kExact);
    EXPECT_TRUE(is_right(result, system));
  }
}

TEST(ConstraintLearner, ReachesTheStrengthThatIsAskedFor) {
  for (std::uint64_t seed = 200; seed < 208; ++seed) {
    const System system = drawn_system(seed);
    const std::size_t strength = std::min<std::size_t>(1 + (seed % 4), system.schema.size());
    Session session(setup_for(system, own_message, seed, {.strength = strength}));
    const Result result = session.run();
    EXPECT_GE(result.guarantee.strength.value_or(0), strength) << seed;
    expect_true_claims(result, system, session.answers());
  }
}

TEST(ConstraintLearner, ListsASmallSpaceAndSoProvesIt) {
  const System system{boolean_schema({"a", "b", "c", "d"}),
                      {{{{between(0, 1, 1), between(1, 0, 0), between(2, 0, 0)}}}}};
  const Result result = Session(setup_for(system, silence)).run();
  EXPECT_EQ(result.status, Status::kExact);
  EXPECT_EQ(learned(result), system.target);
  EXPECT_EQ(result.queries.membership, 16);
}

TEST(ConstraintLearner, AThresholdAmongABillionValuesCostsABinarySearch) {
  const System system{{Feature::integer("size", 0, 1'000'000'000), Feature::boolean("fast"),
                       Feature::boolean("log")},
                      {{{{between(0, 123'456'789, 1'000'000'000), between(1, 1, 1)}}}}};
  for (const Speech& speech : {Speech(silence), Speech(own_message)}) {
    const Result result = Session(setup_for(system, speech)).run();
    EXPECT_EQ(learned(result), system.target);
    EXPECT_LE(result.queries.membership, 30 + 60);
    EXPECT_FALSE(result.guarantee.strength);
  }
}

TEST(ConstraintLearner, FindsValuesThatWorkOnlyTogether) {
  System system{boolean_schema({"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"})};
  for (std::size_t i = 0; i < 4; ++i) {
    system.target.forbidden.push_back(
        normalised({{between(i, 1, 1), between((i + 1) % 4, 0, 0)}}, system.schema));
  }
  for (const Speech& speech : {Speech(silence), Speech(own_message)}) {
    EXPECT_TRUE(is_right(Session(setup_for(system, speech)).run(), system));
  }
}

/// Each group of features has one value between them. The only example has the first in all.
void expect_finds_groups(const std::vector<std::vector<std::size_t>>& groups) {
  System system;
  for (int i = 0; i < 10; ++i)
    system.schema.push_back(Feature::nominal(fmt::format("f{}", i), {"x", "y", "z"}));
  for (const auto& group : groups) {
    for (std::size_t i = 1; i < group.size(); ++i) {
      for (Value a = 0; a < 3; ++a) {
        for (const Value b : {(a + 1) % 3, (a + 2) % 3})
          system.target.forbidden.push_back(
              {{between(group[i - 1], a, a), between(group[i], b, b)}});
      }
    }
  }
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    SessionSetup setup = setup_for(system, silence, seed);
    setup.examples = {{Instance(std::vector<Value>(system.schema.size())), Label::kPositive}};
    EXPECT_TRUE(is_right(Session(setup).run(), system)) << seed;
  }
}

TEST(ConstraintLearner, FindsEachSettingOfFeaturesThatMustAgree) {
  expect_finds_groups({{0, 3, 5, 8}});
  expect_finds_groups({{0, 1, 2}, {6, 7, 8}});
}

TEST(ConstraintLearner, MessagesThatQuoteOtherOptionsCostLittleMoreThanNone) {
  System system{boolean_schema({"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"})};
  for (std::size_t i = 1; i < 6; ++i) {
    for (std::size_t j = 0; j < i; ++j)
      system.target.forbidden.push_back({{between(j, 1, 1), between(i, 1, 1)}});
  }
  const Speech quoting = [&](std::size_t, const Instance& x) {
    std::string options;
    for (std::size_t i = 0; i < 7; ++i) options += x[i] == 1 ? system.schema[i].name : "";
    return fmt::format("options '-{}' are incompatible", options);
  };
  Session silent(setup_for(system, silence));
  silent.run();
  Session quoted(setup_for(system, quoting));
  const Result result = quoted.run();
  EXPECT_TRUE(is_right(result, system));
  EXPECT_LE(quoted.answers().size(), silent.answers().size() * 3 / 2);
  for (const Constraint& each : learned_constraints(result).constraints) {
    EXPECT_EQ(std::ranges::count(each.example->values(), 1), 2) << each.reason;
    EXPECT_EQ(each.reason, quoting(0, *each.example));
  }
}

TEST(ConstraintLearner, NoticesAFlakyOracleLongBeforeTheEnd) {
  System system;
  for (int i = 0; i < 20; ++i) system.schema.push_back(Feature::boolean(fmt::format("f{}", i)));
  SessionSetup setup = setup_for(system, silence);
  setup.membership = simulated(*setup.membership, {.seed = 1, .noise = 0.3});
  setup.max_questions = 600;
  std::string announced;
  setup.announce = [&](const std::string& text) { announced += text; };
  Session(setup).run();
  EXPECT_THAT(announced, ::testing::HasSubstr("SessionSetup::repeat_confidence"));
}

System one_of_six_modes() {
  System system{boolean_schema({"a", "b", "c", "d", "e", "f", "g", "h", "i"}), {{{}}}};
  for (std::size_t i = 0; i < 6; ++i) {
    system.target.forbidden.front().conditions.push_back(between(i, 0, 0));
    for (std::size_t j = 0; j < i; ++j)
      system.target.forbidden.push_back({{between(j, 1, 1), between(i, 1, 1)}});
  }
  return system;
}

TEST(ConstraintLearner, OneMessageForAllPairsOfModesDoesNotHideAMode) {
  const System system = one_of_six_modes();
  const Speech speech = [](std::size_t broken, const Instance&) {
    return broken == 0 ? "no mode" : "too many modes";
  };
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    EXPECT_TRUE(is_right(Session(setup_for(system, speech, seed)).run(), system)) << seed;
  }
}

TEST(ConstraintLearner, AsksForAnExampleWhereNothingWorks) {
  const System system{one_of_six_modes().schema, {{{}}}};
  const Result result = Session(setup_for(system, silence)).run();
  EXPECT_EQ(result.status, Status::kUndetermined);
  EXPECT_THAT(result.notes, ::testing::Contains(::testing::HasSubstr("SessionSetup::examples")));
}

TEST(ConstraintLearner, AsksForMoreExamplesWhereItAllowsOnlyTheGivenOne) {
  System sudoku;
  for (std::size_t cell = 0; cell < 16; ++cell) {
    sudoku.schema.push_back(Feature::nominal(fmt::format("f{}", cell), {"a", "b", "c", "d"}));
    for (std::size_t other = 0; other < cell; ++other) {
      const bool is_in_sight = other / 4 == cell / 4 || other % 4 == cell % 4 ||
                               (other / 8 == cell / 8 && other % 4 / 2 == cell % 4 / 2);
      for (Value v = 0; v < 4 && is_in_sight; ++v)
        sudoku.target.forbidden.push_back({{between(other, v, v), between(cell, v, v)}});
    }
  }
  SessionSetup setup = setup_for(sudoku, silence);
  setup.examples = {{{0, 1, 2, 3, 2, 3, 0, 1, 1, 0, 3, 2, 3, 2, 1, 0}, Label::kPositive}};
  const Result result = Session(setup).run();
  EXPECT_EQ(result.status, Status::kUndetermined);
  EXPECT_THAT(result.notes, ::testing::Contains(::testing::HasSubstr("only the one example")));
}

TEST(ConstraintLearner, AStoppedRunCallsItsConstraintsGuesses) {
  SessionSetup setup = setup_for(one_of_six_modes(), own_message);
  setup.max_questions = 12;
  EXPECT_THAT(Session(setup).run().guarantee.statement, ::testing::HasSubstr("are guesses"));
}

TEST(ConstraintLearner, FindsOneBadValueAndOneGoodValueInARange) {
  const Schema schema{Feature::integer("level", 0, 63), Feature::boolean("a"),
                      Feature::boolean("b")};
  for (Value value = 3; value < 60; value += 7) {
    const System one_bad{schema, {{{{between(0, value, value)}}}}};
    const System one_good{schema, {{{{between(0, 2, value - 1)}}, {{between(0, value + 1, 63)}}}}};
    for (const System& system : {one_bad, one_good})
      EXPECT_TRUE(is_right(Session(setup_for(system, silence)).run(), system)) << value;
  }
}

TEST(ConstraintLearner, TriesRoundValuesOfAWideStretchAndSaysHowManyItTried) {
  const System system{{Feature::integer("size", 1, 5000), Feature::boolean("a")},
                      {{{{between(0, 10, 2047)}}, {{between(0, 2049, 5000)}}}}};
  const Result result = Session(setup_for(system, own_message, 1, {.relations = false})).run();
  EXPECT_TRUE(is_right(result, system));
  EXPECT_LE(result.queries.membership, 200);
  EXPECT_THAT(
      result.notes,
      ::testing::Contains(::testing::StartsWith("Of the 2952 values with size >= 2049, only ")));
}

TEST(ConstraintLearner, NeverAsksWhatTheBackgroundForbids) {
  const System system = one_of_six_modes();
  SessionSetup setup = setup_for(system, silence);
  setup.background_constraints.forbidden.assign(system.target.forbidden.begin() + 1,
                                                system.target.forbidden.end());
  Session session(setup);
  const Result result = session.run();
  EXPECT_EQ(result.status, Status::kExact);
  EXPECT_TRUE(is_right(result, system));
  EXPECT_EQ(result.queries.membership, 7 * 8);
}

TEST(ConstraintLearner, RepeatsOutvoteWrongAnswers) {
  const System system = one_of_six_modes();
  SessionSetup setup = setup_for(system, own_message);
  setup.membership = simulated(*setup.membership, {.seed = 3, .noise = 0.05});
  setup.repeat_confidence = 0.99;
  EXPECT_TRUE(is_right(Session(setup).run(), system));
}

TEST(ConstraintLearner, FitsATableAloneAndNamesAContradiction) {
  const System system = one_of_six_modes();
  SessionSetup setup{.schema = system.schema, .learner = constraint_learner()};
  for (const Instance& x : system.instances()) {
    if (x.hash() % 4 != 0) setup.examples.push_back({x, label_of(system.allows(x))});
  }
  const Result result = Session(setup).run();
  EXPECT_EQ(result.status, Status::kUndetermined);
  EXPECT_LE(learned(result).forbidden.size(), 20);
  for (const Example& row : setup.examples)
    EXPECT_EQ(classify(learned(result), row.instance), row.label);

  setup.examples.push_back(
      {setup.examples[5].instance, label_of(setup.examples[5].label == Label::kNegative)});
  EXPECT_THAT(Session(setup).run().conflict,
              ::testing::ElementsAre(setup.examples[5], setup.examples.back()));
}

TEST(ConstraintLearner, ARecheckFindsWhatWasAddedAndRemovedForFewQuestions) {
  System system = one_of_six_modes();
  for (const char* name : {"j", "k", "l"})
    system.schema.push_back(Feature::nominal(name, {"x", "y", "z"}));
  const Result before = Session(setup_for(system, own_message)).run();
  const ConstraintOptions options{
      .earlier = {{learned_constraints(before).constraints, before.queries.membership}}};
  const Result same = Session(setup_for(system, own_message, 1, options)).run();
  EXPECT_EQ(learned(same), learned(before));
  EXPECT_LE(same.queries.membership, before.queries.membership / 2);

  system.target.forbidden.back() = {{between(7, 1, 1), between(9, 2, 2)}};
  EXPECT_TRUE(is_right(Session(setup_for(system, own_message, 1, options)).run(), system));
}

TEST(SimplifiedConstraints, KeepThePositivesAndCanNeitherWidenNorShrink) {
  for (std::uint64_t seed = 300; seed < 330; ++seed) {
    const System system = drawn_system(seed);
    std::vector<Constraint> given;
    for (const Conjunction& never : system.target.forbidden) given.push_back({never});
    const Constraints simple = forbidden_by(simplified(given, system.schema));
    for (const Instance& x : system.instances())
      ASSERT_EQ(classify(simple, x), label_of(system.allows(x)));
    for (std::size_t i = 0; i < simple.forbidden.size(); ++i) {
      Constraints changed = simple;
      for (std::size_t j = 0; j < simple.forbidden[i].conditions.size(); ++j) {
        changed.forbidden[i] = simple.forbidden[i];
        std::erase(changed.forbidden[i].conditions, simple.forbidden[i].conditions[j]);
        EXPECT_TRUE(find_difference(simple, changed, system.schema)) << seed;
      }
      changed.forbidden[i] = Conjunction::nothing();
      EXPECT_TRUE(find_difference(simple, changed, system.schema)) << seed;
    }
  }
}

TEST(MessageKinds, IgnorePathsNumbersAndValuesButNotNames) {
  const Schema schema{Feature::boolean("-fsanitize=leak"), Feature::boolean("-O2"),
                      Feature::nominal("cc", {"gcc", "tcc"})};
  MessageKinds kinds(schema);
  const auto leak = kinds.kind_of("/tmp/abc/x.c:12: gcc cannot do ‘-fsanitize=leak’", {1, 1, 0});
  EXPECT_EQ(kinds.kind_of("/tmp/def/x.c:7: tcc cannot do ‘-fsanitize=leak’", {1, 1, 1}), leak);
  EXPECT_NE(kinds.kind_of("/tmp/def/x.c:7: tcc cannot do ‘-O2’", {1, 1, 1}), leak);
  EXPECT_THAT(kinds.named_by(leak), ::testing::ElementsAre(0, 2));
  EXPECT_EQ(kinds.kind_of("", {1, 1, 1}), MessageKinds::kNone);
}

}  // namespace
}  // namespace querist::constraint_learner_test
