#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <set>
#include <utility>

#include "querist/learner/constraints/constraint_learner.h"
#include "querist/learner/session/session.h"
#include "querist/logic/constraints/solver.h"

// Systems with known constraints, played to the constraint learner.
namespace querist::played {

struct System {
  [[nodiscard]] bool allows(const Instance& x) const {
    return classify(target, x) == Label::kPositive;
  }

  [[nodiscard]] std::vector<Instance> instances() const {
    std::vector<Instance> all{Instance(std::vector<Value>(schema.size()))};
    for (std::size_t i = 0; i < schema.size(); ++i) {
      for (const Instance& before : std::exchange(all, {})) {
        for (Value v = schema[i].min; v <= schema[i].max; ++v) all.push_back(before.with(i, v));
      }
    }
    return all;
  }

  Schema schema;
  Constraints target;
};

inline Condition between(std::size_t feature, Value min, Value max) {
  return {feature, ValueSet::between(min, max)};
}

using Speech = std::function<std::string(std::size_t broken, const Instance&)>;

inline std::string silence(std::size_t /*broken*/, const Instance& /*instance*/) { return ""; }
inline std::string own_message(std::size_t broken, const Instance& /*instance*/) {
  return std::string(broken + 1, 'e');
}

class Speaker final : public MembershipOracle {
 public:
  Speaker(System system, Speech speech) : system_(std::move(system)), speech_(std::move(speech)) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& /*request*/) override {
    std::vector<Classification> answers;
    const std::vector<Conjunction>& all = system_.target.forbidden;
    for (const Instance& x : instances) {
      const auto broken = std::ranges::find(all, Label::kPositive, [&](const Conjunction& never) {
        return querist::classify(never, x);
      });
      answers.push_back({label_of(broken == all.end())});
      if (broken != all.end())
        answers.back().note = speech_(static_cast<std::size_t>(broken - all.begin()), x);
    }
    return answers;
  }

 private:
  System system_;
  Speech speech_;
};

inline SessionSetup setup_for(const System& system, Speech speech, std::uint64_t seed = 1,
                              ConstraintOptions options = {}) {
  SessionSetup setup{
      .schema = system.schema, .learner = constraint_learner(std::move(options)), .seed = seed};
  setup.membership = {.name = "test",
                      .description = {.schema = system.schema, .is_fast = true},
                      .membership = std::make_shared<Speaker>(system, std::move(speech))};
  return setup;
}

inline Constraints learned(const Result& result) {
  return forbidden_by(learned_constraints(result).constraints);
}

inline bool is_right(const Result& result, const System& system) {
  return !find_difference(system.target, learned(result), system.schema);
}

/// Holds each claim of `result` against the listed instances and the answers.
inline void expect_true_claims(const Result& result, const System& system,
                               const std::deque<Answer>& answers) {
  const Constraints mine = learned(result);
  std::vector<Instance> worked;
  for (const Answer& answer : answers) {
    if (!answer.example || answer.example->label == Label::kUnknown) continue;
    if (answer.example->label == Label::kPositive) worked.push_back(answer.example->instance);
    if (result.status != Status::kStopped) {
      EXPECT_EQ(classify(mine, answer.example->instance), answer.example->label);
    }
  }
  const std::vector<Instance> all = system.instances();
  for (const Instance& x : all) {
    if (result.status == Status::kExact) {
      ASSERT_EQ(classify(mine, x), label_of(system.allows(x)));
    }
    for (const Constraint& each : learned_constraints(result).constraints) {
      ASSERT_FALSE(each.certain && system.allows(x) && classify(each.never, x) == Label::kPositive);
    }
  }
  const auto strength = static_cast<int>(result.guarantee.strength.value_or(0));
  for (unsigned features = 1; features < 1U << system.schema.size(); ++features) {
    if (std::popcount(features) != strength) continue;
    const auto part_of = [&](const Instance& x) {
      std::uint64_t part = 0;
      for (std::size_t i = 0; i < x.size(); ++i)
        part = (part * 32) + static_cast<std::uint64_t>(((features >> i) & 1) != 0 ? x[i] + 3 : 0);
      return part;
    };
    std::set<std::uint64_t> held;
    for (const Instance& x : worked) held.insert(part_of(x));
    for (const Instance& x : all)
      ASSERT_TRUE(held.contains(part_of(x)) || classify(mine, x) == Label::kNegative);
  }
}

}  // namespace querist::played
