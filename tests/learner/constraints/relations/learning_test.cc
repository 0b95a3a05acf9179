// The constraint learner on systems whose rules relate numbers.
#include <fmt/core.h>

#include "querist/learner/constraints/relations/shapes.h"
#include "querist/logic/constraints/row_packing.h"
#include "querist/tests/support/played_systems.h"

namespace querist::relation_learning_test {
namespace {

using namespace played;
using namespace constraints;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAreArray;

class Relations : public ::testing::Test {
 protected:
  [[nodiscard]] System requiring(const Relation& relation, const Conjunction& guard = {}) const {
    return {schema, {{breach_of(relation, guard)}}};
  }
  [[nodiscard]] System two_rules() const {
    return {schema,
            {{breach_of({x, Sign::kAtLeast, n(8) * y}),
              breach_of({y * z, Sign::kAtMost, n(1024)}, flag)}}};
  }
  static Expression n(Value number) { return Expression(number); }

  /// It is told of one case that works.
  static SessionSetup setup_with_example(const System& system, const Speech& speech,
                                         const ConstraintOptions& options = {}) {
    SessionSetup setup = setup_for(system, speech, 1, options);
    Random random(1);
    ConstraintSolver solver(system.schema, system.target);
    setup.examples = {
        {*solver.find_near(random_instance(system.schema, random)), Label::kPositive}};
    return setup;
  }

  Schema schema{Feature::integer("x", 1, 1000), Feature::integer("y", 1, 100),
                Feature::integer("z", 1, 200), Feature::boolean("flag")};
  Expression x = Expression::of(0, schema);
  Expression y = Expression::of(1, schema);
  Expression z = Expression::of(2, schema);
  Conjunction flag{{between(3, 1, 1)}};
};

TEST_F(Relations, EachKindIsStatedAsItsAuthorWouldFromYesAndNoAlone) {
  const std::vector<Relation> kinds = {
      {y, Sign::kAtMost, x + n(1)},        {y, Sign::kBelow, z},
      {x, Sign::kAtLeast, n(8) * y},       {y, Sign::kUnequal, z},
      {x + z, Sign::kAtMost, n(777)},      {y * z, Sign::kAtMost, n(4096)},
      {y + z, Sign::kAtMost, x},           {x % y, Sign::kEqual, n(0)},
      {x % n(8), Sign::kEqual, n(0)},      {x, Sign::kPowerOfTwo},
      {x % (n(2) * y), Sign::kEqual, n(0)}};
  for (std::size_t i = 0; i < 2 * kinds.size(); ++i) {
    const System system = requiring(kinds[i / 2], i % 2 == 0 ? Conjunction{} : flag);
    const Result result = Session(setup_with_example(system, silence)).run();
    EXPECT_EQ(learned(result), system.target) << i;
    EXPECT_LE(result.queries.membership, 250) << i;
    EXPECT_THAT(result.guarantee.statement, HasSubstr("both sides of its border")) << i;
  }
}

TEST_F(Relations, AQuotedAmountGivesAPolynomial) {
  const Expression amount = (x + n(7)) * ((y * z) + n(300));
  const System system = requiring({amount, Sign::kAtMost, n(2'000'000)});
  const Speech quoting = [&](std::size_t, const Instance& refused) {
    return fmt::format("needs {} bytes, has 2000000", *amount.value_in(refused));
  };
  const Result quoted = Session(setup_with_example(system, quoting)).run();
  EXPECT_TRUE(is_right(quoted, system));
  EXPECT_EQ(learned(quoted).forbidden.size(), 1);
}

TEST_F(Relations, AProductOfSumsIsFoundWithoutAnAmountAndCalledFitted) {
  const System system = requiring({(y + n(5)) * (z + n(9)), Sign::kAtMost, n(4096)});
  const Result result = Session(setup_with_example(system, silence)).run();
  EXPECT_EQ(learned(result), system.target);
  EXPECT_THAT(result.notes, Contains(HasSubstr("The formula on y, z was fitted")));
}

TEST_F(Relations, AtABorderThatNoTermFitsTheRunStopsAndSaysSo) {
  const Expression from_the_middle = x - n(400);
  const System system =
      requiring({(from_the_middle * from_the_middle) + (n(4) * z * z), Sign::kAtMost, n(150'000)});
  const Result result = Session(setup_with_example(system, own_message)).run();
  EXPECT_THAT(result.notes, Contains(HasSubstr("No one formula was found for how x, z limit")));
  EXPECT_LE(result.queries.membership, 800);
}

TEST_F(Relations, AreFoundInATableAlone) {
  const System system = two_rules();
  SessionSetup setup{.schema = schema, .learner = constraint_learner()};
  Random random(1);
  for (int row = 0; row < 1500; ++row) {
    const Instance instance = random_instance(schema, random);
    setup.examples.push_back({instance, label_of(system.allows(instance))});
  }
  EXPECT_THAT(learned(Session(setup).run()).forbidden,
              UnorderedElementsAreArray(system.target.forbidden));
}

TEST_F(Relations, InTheBackgroundAreNeverBroken) {
  const System system = two_rules();
  SessionSetup setup = setup_with_example(system, silence);
  setup.background_constraints.forbidden = {system.target.forbidden.front()};
  Session session(setup);
  EXPECT_TRUE(is_right(session.run(), system));
  for (const Answer& answer : session.answers())
    ASSERT_EQ(classify(setup.background_constraints, answer.example->instance), Label::kPositive);
}

TEST_F(Relations, ARecheckFindsALimitThatHasMovedEitherWay) {
  const Result before = Session(setup_with_example(two_rules(), own_message)).run();
  const ConstraintOptions options{
      .earlier = {{learned_constraints(before).constraints, before.queries.membership}}};
  for (const Value limit : {1024, 1000, 1100}) {
    System system = two_rules();
    system.target.forbidden.back() = breach_of({y * z, Sign::kAtMost, n(limit)}, flag);
    const Result result = Session(setup_for(system, own_message, 1, options)).run();
    EXPECT_TRUE(is_right(result, system)) << limit;
    EXPECT_EQ(learned(result).forbidden.size(), 2) << limit;
    if (limit == 1024) {
      EXPECT_LT(result.queries.membership, before.queries.membership);
    }
  }
}

TEST_F(Relations, NamesThatMustDifferAreOneConstraintUnlessRelationsAreOff) {
  const std::vector<std::string> cities{"Oslo", "Rome", "Bern", "Riga"};
  schema = {Feature::nominal("From", cities), Feature::nominal("To", cities)};
  const System system = requiring(*Relation::between(0, Sign::kUnequal, 1, schema));
  EXPECT_EQ(learned(Session(setup_for(system, silence)).run()), system.target);
  const Result plain = Session(setup_for(system, silence, 1, {.relations = false})).run();
  EXPECT_TRUE(is_right(plain, system));
  EXPECT_FALSE(has_relations(learned(plain)));
}

TEST_F(Relations, NoClaimIsFalseOnDrawnSystemsWhereverTheRunStops) {
  schema = {Feature::integer("a", -3, 6), Feature::integer("b", 0, 8),
            Feature::integer("c", 1, 5, {"default"}), Feature::ordinal("d", {"1", "2", "4", "8"}),
            Feature::boolean("e")};
  const FeatureNumbers numbers(schema, true);
  int right = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    System system{schema};
    while (system.target.forbidden.size() <= seed % 2) {
      NumberTerm term{usual_shapes()[random.below(20)], numbers.features};
      random.shuffle(term.features);
      term.features.resize(term.shape->variables);
      if (!term.is_sound(numbers)) continue;
      const Value limit = term.measure(random_instance(schema, random), numbers);
      if (limit < term.limits(numbers).min || limit > term.limits(numbers).max) continue;
      const Conjunction guard =
          random.chance(0.4) ? Conjunction{{between(4, 1, 1)}} : Conjunction{};
      system.target.forbidden.push_back(breach_of(term.relation(limit, schema), guard));
    }
    SessionSetup setup = setup_for(system, seed % 3 == 0 ? own_message : silence, seed);
    if (seed % 4 == 3) setup.max_questions = 2 * seed;
    if (seed % 5 == 0) setup.membership->description.concurrency = setup.jobs = 3;
    Session session(setup);
    const Result result = session.run();
    expect_true_claims(result, system, session.answers());
    right += seed % 4 != 3 && is_right(result, system) ? 1 : 0;
  }
  EXPECT_GE(right, 16);
}

}  // namespace
}  // namespace querist::relation_learning_test
