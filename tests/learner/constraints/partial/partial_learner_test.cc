#include <gtest/gtest.h>

#include <set>

#include "querist/learner/constraints/constraint_learner.h"
#include "querist/learner/session/session.h"
#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/constraints/solver.h"
#include "querist/oracles/simulated/partial_oracle.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/tests/support/brute_force.h"

namespace querist {
namespace {

/// Answers truly but for the combinations that hold `blind_spot`, and is never asked one twice.
class CombinationKnower final : public CombinationOracle {
 public:
  CombinationKnower(const Schema& schema, const Constraints& target)
      : exact_(partial_oracle(schema, target)) {}

  Label can_occur(const Conjunction& combination, const Request& request) override {
    EXPECT_TRUE(asked.emplace(combination, request.put_as).second);
    if (blind_spot && subsumes(*blind_spot, combination)) return Label::kUnknown;
    return exact_->can_occur(combination, request);
  }

  std::set<std::pair<Conjunction, PutAs>> asked;
  std::optional<Conjunction> blind_spot;

 private:
  std::shared_ptr<CombinationOracle> exact_;
};

struct PartialWorld {
  /// With `has_gaps`, a condition on the number may be any range, and not just a limit.
  PartialWorld(Random& random, std::size_t longest, bool has_gaps) {
    for (std::uint64_t count = random.below(5); count > 0; --count) {
      Conjunction never;
      for (std::uint64_t size = 1 + random.below(longest); size > 0; --size) {
        const std::size_t feature = random.below(schema.size());
        const Value value = random.between(schema[feature].min, schema[feature].max);
        ValueSet values = ValueSet::of({value});
        if (feature == 1 && random.chance(0.4)) values = values | ValueSet::of({(value + 1) % 4});
        if (feature == 2) {
          values = random.chance(0.5) ? ValueSet::between(0, value) : ValueSet::between(value, 9);
          if (has_gaps) values = values & ValueSet::between(random.between(0, 3), 7);
        }
        if (allowed_values(never, feature, schema) == ValueSet::all_of(schema[feature])) {
          never.conditions.push_back({feature, values});
          never = normalised(never, schema);
        }
      }
      if (!never.empty && !never.conditions.empty()) target.forbidden.push_back(never);
    }
    knower = std::make_shared<CombinationKnower>(schema, target);
  }

  [[nodiscard]] SessionSetup setup(std::size_t strength, bool is_person) const {
    Oracle oracle = constraints_oracle(schema, {});
    oracle.combination = knower;
    oracle.description.is_person = is_person;
    return {.schema = schema,
            .learner = constraint_learner({.strength = strength}),
            .membership = oracle};
  }

  Schema schema = {Feature::boolean("a"), Feature::nominal("b", {"w", "x", "y", "z"}),
                   Feature::integer("c", 0, 9), Feature::boolean("d"),
                   Feature::nominal("e", {"p", "q", "r"})};
  Constraints target;
  std::shared_ptr<CombinationKnower> knower;
};

TEST(PartialLearner, FindsEveryConstraintUpToItsStrength) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    SCOPED_TRACE(round);
    const bool is_person = round % 2 == 0;
    const PartialWorld world(random, 3, !is_person);
    const Result result = Session(world.setup(3, is_person)).run();
    const Constraints learned = forbidden_by(learned_constraints(result).constraints);
    for (const Instance& instance : testing::all_instances(world.schema)) {
      ASSERT_EQ(classify(learned, instance), classify(world.target, instance));
    }
    EXPECT_EQ(result.status, Status::kApproximate);
    EXPECT_EQ(result.guarantee.strength, is_person ? std::nullopt : std::optional(3U));
    EXPECT_EQ(result.queries.asked(), world.knower->asked.size());
  }
}

TEST(PartialLearner, ClaimsNothingFalseWhereItIsCutShortOrTheOracleCannotTell) {
  Random random(2);
  for (int round = 0; round < 60; ++round) {
    SCOPED_TRACE(round);
    const PartialWorld world(random, 5, true);
    SessionSetup setup = world.setup(2, round % 2 == 0);
    if (round % 3 == 0) setup.max_questions = 1 + random.below(30);
    if (round % 3 == 1) world.knower->blind_spot = {{{2, ValueSet::between(8, 9)}}};
    const Result result = Session(setup).run();
    ConstraintSolver truth(world.schema, world.target);
    for (const Constraint& constraint : learned_constraints(result).constraints) {
      EXPECT_FALSE(constraint.certain && truth.allows(constraint.never));
    }
    EXPECT_NE(result.status, Status::kExact);
    EXPECT_NE(result.status, Status::kInconsistent);
    if (result.guarantee.strength != 2) continue;
    ConstraintSolver learned(world.schema, forbidden_by(learned_constraints(result).constraints));
    for (const Conjunction& never : world.target.forbidden) {
      EXPECT_FALSE(never.conditions.size() <= 2 && learned.allows(never));
    }
  }
}

TEST(PartialLearner, FindsAThresholdAmongAMillionValuesByHalving) {
  const Schema schema = {Feature::integer("Income", 0, 1'000'000), Feature::boolean("Loan")};
  const Constraints target{{{{{0, ValueSet::between(0, 31'415)}, {1, ValueSet::of({1})}}}}};
  Oracle oracle = constraints_oracle(schema, {});
  oracle.combination = partial_oracle(schema, target);
  const Result result =
      Session({.schema = schema, .learner = constraint_learner(), .membership = oracle}).run();
  EXPECT_EQ(forbidden_by(learned_constraints(result).constraints), target);
  EXPECT_LE(result.queries.asked(), 30);
}

TEST(PartialLearner, RefusesToLeaveOutAStageThatItDoesNotHave) {
  Random random(3);
  SessionSetup setup = PartialWorld(random, 2, false).setup(2, false);
  setup.learner = constraint_learner({.without = {"triples"}});
  EXPECT_THROW(Session(setup).run(), InputError);
}

}  // namespace
}  // namespace querist
