// Each generator of questions: what it asks, and a system that is learned wrongly without it.
#include <fmt/format.h>

#include "querist/formats/constraints_file.h"
#include "querist/logic/constraints/row_packing.h"
#include "querist/tests/support/played_systems.h"

namespace querist::generators_test {
namespace {

using namespace played;
using ::testing::Each;
using ::testing::Field;
using ::testing::IsEmpty;
using ::testing::Not;

System system_of(const std::string& text) {
  const ConstraintsFile file = parse_constraints(text, "a system");
  return {file.schema, forbidden_by(file.constraints)};
}

/// `pattern` for each number from `first` to `last`.
std::string for_each_of(int first, int last, const std::string& pattern,
                        const std::string& between = "\n") {
  std::vector<std::string> parts;
  for (int i = first; i <= last; ++i) parts.push_back(fmt::format(fmt::runtime(pattern), i));
  return fmt::format("{}\n", fmt::join(parts, between));
}

SessionSetup with_an_example(const System& system, const Speech& speech, std::uint64_t seed = 1,
                             const ConstraintOptions& options = {}) {
  SessionSetup setup = setup_for(system, speech, seed, options);
  Random random(seed);
  ConstraintSolver solver(system.schema, system.target);
  setup.examples = {{*solver.find_near(random_instance(system.schema, random)), Label::kPositive}};
  return setup;
}

struct Traced {
  Result result;
  std::vector<Example> asked;
};

/// Keeps the answers to the questions whose purpose starts with `purpose`.
Traced traced(SessionSetup setup, const std::string& purpose) {
  struct Tracer final : SessionListener {
    void on_answer(Session& /*session*/, const Answer& answer, bool /*is_fresh*/) override {
      if (is_on) asked.push_back(*answer.example);
    }
    bool is_on = false;
    std::vector<Example> asked;
  };
  const auto tracer = std::make_shared<Tracer>();
  setup.listeners = {tracer};
  setup.explain = [&](const std::string& now) {
    tracer->is_on = now.starts_with("Now " + purpose);
  };
  Result result = Session(std::move(setup)).run();
  return {std::move(result), tracer->asked};
}

/// Of four seeds, all end right with the stage, and at most two without it.
void expect_needs(const std::string& stage, const std::string& text, const Speech& speech) {
  const System system = system_of(text);
  const auto ends_right = [&](std::uint64_t seed, const ConstraintOptions& options) {
    return is_right(Session(with_an_example(system, speech, seed, options)).run(), system);
  };
  int right_without = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    EXPECT_TRUE(ends_right(seed, {})) << seed;
    right_without += ends_right(seed, {.without = {stage}}) ? 1 : 0;
  }
  EXPECT_LE(right_without, 2);
}

std::ptrdiff_t broken_in(const System& system, const Instance& instance) {
  return std::ranges::count(system.target.forbidden, Label::kPositive,
                            [&](const Conjunction& never) { return classify(never, instance); });
}

constexpr const char* kNumbers = "x: 1..1000\ny: 1..100\nz: 1..200\nflag\n";

TEST(Generators, TheSearchForAFirstPositiveFollowsTheMessages) {
  const System system = system_of(for_each_of(1, 30, "f{}") + for_each_of(1, 5, "never: !f{}"));
  const Speech naming = [](std::size_t broken, const Instance&) {
    return fmt::format("f{} is required", broken + 1);
  };
  const std::vector<Example> asked = traced(setup_for(system, naming), "looking for a case").asked;
  EXPECT_EQ(asked.back().label, Label::kPositive);
  EXPECT_LE(asked.size(), 25);
}

TEST(Generators, CoveringTakesLittleMoreThanACoveringArray) {
  const Traced run =
      traced(with_an_example(system_of(for_each_of(1, 100, "f{}")), silence, 1, {.strength = 2}),
             "trying");
  EXPECT_EQ(run.result.guarantee.strength, 2);
  EXPECT_LE(run.asked.size(), 30);
}

TEST(Generators, NarrowingFindsTwoFlagsAmongManyByHalving) {
  const System system = system_of(for_each_of(1, 200, "f{}") + "never: f17 & f150\n");
  const Traced run = traced(with_an_example(system, own_message), "finding what");
  EXPECT_TRUE(is_right(run.result, system));
  EXPECT_LE(run.asked.size(), 30);
}

TEST(Generators, ChallengesFindTheOneValueThatLiftsAConstraint) {
  expect_needs("challenges",
               for_each_of(1, 16, "f{}: a, b, c, d, e, f") +
                   for_each_of(1, 4, "never: f{0} = b & f1{0} != c & f9 = [a, b, c]"),
               own_message);
}

TEST(Generators, ChallengesFindEachModeWhereExactlyOneIsNeeded) {
  std::string text = for_each_of(1, 12, "f{}") + "never: " + for_each_of(1, 6, "!f{}", " & ");
  for (int i = 2; i <= 6; ++i) text += for_each_of(1, i - 1, fmt::format("never: f{{}} & f{}", i));
  const System system = system_of(text);
  for (std::uint64_t seed = 1; seed <= 12; ++seed)
    EXPECT_TRUE(is_right(Session(setup_for(system, own_message, seed)).run(), system)) << seed;
}

TEST(Generators, LopsidedCasesFindThatOneOfManyIsNeeded) {
  expect_needs("lopsided",
               for_each_of(1, 16, "f{}") + "never: " + for_each_of(1, 14, "!f{}", " & "), silence);
  expect_needs("lopsided",
               for_each_of(1, 20, "f{}") + for_each_of(2, 13, "f{} -> f1") + "never: f1 & " +
                   for_each_of(2, 13, "!f{}", " & "),
               own_message);
}

TEST(Generators, CoincidencesFindWhichPairsAreToBlameInAChain) {
  std::string text = for_each_of(1, 4, "f{}: a, b, c, d, e, f, g, h");
  for (int feature = 1; feature < 4; ++feature) {
    for (char value = 'b'; value <= 'h'; ++value) {
      for (char less = 'a'; less < value; ++less)
        text += fmt::format("never: f{} = {} & f{} = {}\n", feature, value, feature + 1, less);
    }
  }
  expect_needs("coincidences", text, silence);
}

TEST(Generators, ExceptionsFindFlagsThatWorkOnlyTogether) {
  expect_needs("exceptions",
               for_each_of(1, 30, "f{}") + "f4 -> f5\nf5 -> f4\nf9 -> f20\nf20 -> f27\nf27 -> f9\n",
               silence);
}

TEST(Generators, ExceptionsFindAModeThatSwitchesManyOptionsOff) {
  expect_needs("exceptions",
               "mode: local, remote\n" + for_each_of(1, 8, "f{}: a, b, c, off") +
                   for_each_of(1, 8, "never: mode = remote & f{} != off") +
                   for_each_of(1, 8, "never: mode = local & f{} = off"),
               silence);
}

TEST(Generators, ExceptionsFindAModeThatNeedsValuesWhichAreSpeltAlike) {
  expect_needs("exceptions",
               "mode: local, remote\n" + for_each_of(1, 4, "f{}: a, none, b, c") +
                   for_each_of(5, 8, "f{}: d, e, none, g") +
                   for_each_of(1, 8, "never: mode = remote & f{} != none") +
                   for_each_of(1, 8, "never: mode = local & f{} = none"),
               silence);
}

TEST(Generators, RandomCasesAreAskedOnlyBesideALongConstraint) {
  const auto asked_with = [](const std::string& constraint) {
    const System system = system_of(for_each_of(1, 20, "f{}") + constraint);
    return traced(with_an_example(system, own_message), "trying cases at random").asked.size();
  };
  EXPECT_GE(asked_with("never: f1 & f2 & f3 & f4\n"), 10);
  EXPECT_EQ(asked_with("never: f1 & f2\n"), 0);
}

TEST(Generators, TriplesFindAConstraintThatPairsMiss) {
  expect_needs("triples",
               for_each_of(1, 12, "f{}: x, y, z") + "never: f1 = y & f4 = z & f6 = y\n" +
                   "never: f2 = x & f7 = y & f9 = z\nnever: f3 = z & f8 = x & f12 = y\n",
               own_message);
}

TEST(Generators, StretchesTryEachValueBeforeItIsSaidNeverToWork) {
  const System system = system_of("level: 0..63\na\nb\nc\nd\ne\nnever: level >= 20\n");
  const auto levels_tried = [&](const ConstraintOptions& options) {
    std::set<Value> levels;
    for (const Example& each : traced(with_an_example(system, own_message, 1, options), "").asked)
      levels.insert(each.instance[0]);
    return std::ranges::count_if(levels, [](Value level) { return level >= 20; });
  };
  EXPECT_EQ(levels_tried({}), 44);
  EXPECT_LT(levels_tried({.without = {"stretches"}}), 44);
}

TEST(Generators, BordersAskCasesThatBarelyBreakARelation) {
  const System system = system_of(std::string(kNumbers) + "always: x + z <= 777\n");
  const Traced run = traced(with_an_example(system, own_message), "trying cases just over");
  EXPECT_GE(
      std::ranges::count(run.asked, 778,
                         [](const Example& each) { return each.instance[0] + each.instance[2]; }),
      3);
}

TEST(Generators, RivalsLeaveNoRoomBetweenTheYesesAndTheNoes) {
  const System system = system_of(std::string(kNumbers) + "always: y * z <= 3001\n");
  const Traced run = traced(with_an_example(system, own_message), "testing each constraint");
  EXPECT_TRUE(is_right(run.result, system));
  EXPECT_THAT(run.asked, Not(IsEmpty()));
}

TEST(Generators, AmountsAskCasesThatDrawTheMessageWithTheAmount) {
  const System system = system_of(
      "a: 1..64\nb: 1..64\nc: 1..10\nd: 1..10\ne: 1..8\n"
      "always: (a * c + 2 * e) * (b * d + 2 * e) <= 12288\n");
  const Speech quoting = [&](std::size_t, const Instance& refused) {
    return fmt::format("needs {} bytes",
                       *system.target.forbidden[0].relations[0].left.value_in(refused));
  };
  const Traced run = traced(with_an_example(system, quoting), "working out an amount");
  EXPECT_TRUE(is_right(run.result, system));
  EXPECT_GT(2 * std::ranges::count(run.asked, Label::kNegative, &Example::label),
            std::ssize(run.asked));
}

ConstraintOptions recheck_of(const System& system) {
  const Result before = Session(with_an_example(system, own_message)).run();
  return {.earlier = {{learned_constraints(before).constraints, before.queries.membership}}};
}

TEST(Generators, ConfirmationsBreakOneConstraintAtATime) {
  const System system = system_of(for_each_of(1, 12, "f{}") + for_each_of(2, 6, "f{} -> f1"));
  const Traced run = traced(with_an_example(system, own_message, 1, recheck_of(system)),
                            "checking that each constraint still");
  EXPECT_GE(run.asked.size(), 5);
  for (const Example& each : run.asked) EXPECT_EQ(broken_in(system, each.instance), 1);
}

TEST(Generators, EdgesFindThatALimitHasBecomeTighter) {
  const ConstraintOptions options =
      recheck_of(system_of(std::string(kNumbers) + "always: x + z <= 777\n"));
  const System same = system_of(std::string(kNumbers) + "always: x + z <= 777\n");
  const Traced run =
      traced(with_an_example(same, own_message, 1, options), "trying cases just within");
  EXPECT_THAT(run.asked,
              ::testing::AllOf(Not(IsEmpty()), Each(Field(&Example::label, Label::kPositive))));
  const System tighter = system_of(std::string(kNumbers) + "always: x + z <= 775\n");
  EXPECT_TRUE(is_right(Session(with_an_example(tighter, own_message, 1, options)).run(), tighter));
}

TEST(Generators, PoolRowsAskAFewOfTheRowsAndLabelAll) {
  const System system = system_of(for_each_of(1, 9, "f{}") + "never: f1 & f2\nf5 -> f7\n");
  SessionSetup setup = with_an_example(system, own_message);
  for (const Instance& each : system.instances()) setup.pool.push_back({each});
  const Traced run = traced(setup, "asking about the rows");
  EXPECT_TRUE(is_right(run.result, system));
  EXPECT_LE(run.asked.size(), setup.pool.size() / 4);
}

TEST(Generators, NarrowingALongConstraintAmongManyFlagsTakesFewQuestions) {
  const System system =
      system_of(for_each_of(1, 150, "f{}") + "never: " + for_each_of(1, 14, "!f{}", " & "));
  const Traced run = traced(with_an_example(system, own_message), "finding what");
  EXPECT_TRUE(is_right(run.result, system));
  EXPECT_LE(run.asked.size(), 400);
}

TEST(Generators, AnEqualityIsNotCutOutOfALargerPattern) {
  const System system = system_of(
      "mode: same, rising\nfrom: a, b, c\nto: a, b, c\nmode = same -> from = to\n"
      "never: mode = rising & from = c & to = a\n");
  const Result result = Session(with_an_example(system, own_message)).run();
  EXPECT_TRUE(is_right(result, system));
  EXPECT_FALSE(has_relations(learned(result)));
}

TEST(Generators, TheSearchForExceptionsEndsWhereManyValuesNeverWork) {
  const System system =
      system_of(for_each_of(1, 30, "f{}: a, b, c") + for_each_of(1, 20, "never: f{} != b"));
  const Traced run = traced(with_an_example(system, silence), "looking for exceptions");
  EXPECT_TRUE(is_right(run.result, system));
  // The run counts as 700 questions longer than it is, since 40 of the 90 values never work.
  EXPECT_LE(run.asked.size(), 3 * (run.result.queries.membership - run.asked.size() + 700));
}

}  // namespace
}  // namespace querist::generators_test
