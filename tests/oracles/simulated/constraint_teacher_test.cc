#include "querist/oracles/simulated/constraint_teacher.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "querist/logic/random.h"

namespace querist::constraint_teacher_test {
namespace {

const Schema kMixed{Feature::boolean("a"), Feature::nominal("n", {"x", "y", "z"}),
                    Feature::integer("i", -1, 3), Feature::boolean("b")};
const Schema kBooleans = boolean_schema({"a", "b", "c", "d", "e"});

std::vector<Instance> every_instance(const Schema& schema) {
  std::vector<Instance> all{Instance(std::vector<Value>(schema.size()))};
  for (std::size_t i = 0; i < schema.size(); ++i) {
    std::vector<Instance> wider;
    for (const Instance& x : all) {
      for (Value v = schema[i].min; v <= schema[i].max; ++v) wider.push_back(x.with(i, v));
    }
    all = std::move(wider);
  }
  return all;
}

std::vector<Constraint> drawn_constraints(const Schema& schema, Random& random) {
  std::vector<Constraint> constraints(random.below(5));
  for (Constraint& each : constraints) {
    for (std::uint64_t k = 1 + random.below(3); k > 0; --k) {
      const std::size_t i = random.below(schema.size());
      const auto value = [&] { return random.between(schema[i].min, schema[i].max); };
      each.never.conditions.push_back({i, ValueSet::of({value(), value()})});
    }
    each.never = normalised(each.never, schema);
  }
  return constraints;
}

TEST(ConstraintTeacher, AnswersAsTheTruthTableDoesWhateverWasAskedBefore) {
  int holds = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Schema& schema = seed % 2 == 0 ? kMixed : kBooleans;
    const std::vector<Instance> all = every_instance(schema);
    const std::vector<Constraint> target = drawn_constraints(schema, random);
    const Constraints truth = forbidden_by(target);
    const Simulation simulation{static_cast<Policy>(seed % 3), seed};
    const Oracle oracle = constraints_oracle(schema, target, simulation);
    const std::vector<Classification> labels = oracle.membership->classify(all, {});
    for (std::size_t i = 0; i < all.size(); ++i)
      ASSERT_EQ(labels[i].label, classify(truth, all[i]));

    for (int round = 0; round < 4; ++round) {
      Constraints guess = forbidden_by(drawn_constraints(schema, random));
      if (round % 2 == 1) {
        guess.forbidden.insert(guess.forbidden.end(), truth.forbidden.begin(),
                               truth.forbidden.end());
      }
      const Judgement judgement = oracle.constraint_equivalence->check_constraints(guess, {});
      const bool is_right = std::ranges::all_of(
          all, [&](const Instance& x) { return classify(truth, x) == classify(guess, x); });
      ASSERT_EQ(judgement.verdict, is_right ? Verdict::kHolds : Verdict::kRefuted);
      holds += is_right ? 1 : 0;
      if (const auto& example = judgement.counterexample) {
        EXPECT_EQ(example->label, classify(truth, example->instance));
        EXPECT_NE(example->label, classify(guess, example->instance));
      }
      const Oracle restarted = constraints_oracle(schema, target, simulation);
      EXPECT_EQ(restarted.constraint_equivalence->check_constraints(guess, {}), judgement);
    }
  }
  EXPECT_GT(holds, 50);
}

TEST(ConstraintTeacher, ThePolicyPicksTheFreeValuesEvenOfAWideRange) {
  const Schema schema{Feature::boolean("a"), Feature::boolean("b"),
                      Feature::integer("i", 0, 1'000'000)};
  const Constraint never{{{{0, ValueSet::of({1})}, {2, ValueSet::between(500, 900'000)}}}};
  const auto counterexample = [&](Policy policy) {
    const Oracle oracle = constraints_oracle(schema, {never}, {policy});
    return oracle.constraint_equivalence->check_constraints({}, {}).counterexample.value().instance;
  };
  EXPECT_EQ(counterexample(Policy::kSmallest), (Instance{1, 0, 500}));
  EXPECT_EQ(counterexample(Policy::kLargest), (Instance{1, 1, 900'000}));
}

TEST(ConstraintTeacher, EachClauseHasAMessageOfItsOwnAndTheFirstBrokenSpeaks) {
  const Cnf cnf{kBooleans, {{-1, -2}, {3, 4}, {-1, -5}}};
  const std::vector<Instance> all = every_instance(kBooleans);
  const auto answers = cnf_oracle(cnf, {.gives_reasons = true}).membership->classify(all, {});
  std::map<std::string, std::set<int>> clauses_by_message;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Instance& x = all[i];
    const std::vector<bool> broken{x[0] + x[1] == 2, x[2] + x[3] == 0, x[0] + x[4] == 2};
    const auto first =
        static_cast<int>(std::find(broken.begin(), broken.end(), true) - broken.begin());
    clauses_by_message[answers[i].note].insert(first);
  }
  EXPECT_EQ(clauses_by_message.size(), 4);
  for (const auto& each : clauses_by_message) EXPECT_EQ(each.second.size(), 1) << each.first;
  EXPECT_EQ(clauses_by_message[""], std::set{3});
  EXPECT_EQ(cnf_oracle(cnf).membership->classify(all, {}).front().note, "");
}

TEST(ScaledClauses, AllowJustTheScaledPositives) {
  const Scaling scaling = Scaling::with_defaults(kMixed);
  const std::vector<Instance> all = every_instance(scaling.attributes());
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const Constraints truth = forbidden_by(drawn_constraints(kMixed, random));
    const auto labels = cnf_oracle(scaled_clauses(truth, scaling)).membership->classify(all, {});
    for (std::size_t i = 0; i < all.size(); ++i) {
      const std::optional<Instance> x = scaling.decode(all[i]);
      ASSERT_EQ(labels[i].label, x ? classify(truth, *x) : Label::kNegative) << seed;
    }
  }
}

}  // namespace
}  // namespace querist::constraint_teacher_test
