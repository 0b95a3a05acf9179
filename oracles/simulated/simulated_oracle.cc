#include "querist/oracles/simulated/simulated_oracle.h"

#include <algorithm>

#include "querist/logic/random.h"
#include "querist/oracles/simulated/teacher.h"

namespace querist {
namespace {

class UnreliableMembership final : public MembershipOracle {
 public:
  UnreliableMembership(std::shared_ptr<MembershipOracle> exact, const Simulation& simulation)
      : exact_(std::move(exact)),
        seed_(simulation.seed),
        noise_(simulation.noise),
        unknown_(simulation.unknown) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    std::vector<Classification> answers = exact_->classify(instances, request);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const std::uint64_t question = mix(seed_, instances[i].hash());
      const Label label = answers[i].label;
      if (Random(question).chance(unknown_)) {
        answers[i] = {Label::kUnknown};
      } else if (label != Label::kUnknown &&
                 Random(mix(question, request.repetition)).chance(noise_)) {
        answers[i] = {label_of(label == Label::kNegative)};
      }
    }
    return answers;
  }

 private:
  std::shared_ptr<MembershipOracle> exact_;
  std::uint64_t seed_;
  double noise_;
  double unknown_;
};

class ScriptedCounterexamples final : public EquivalenceOracle,
                                      public ImplicationOracle,
                                      public ConstraintOracle {
 public:
  ScriptedCounterexamples(Oracle exact, std::vector<Example> script)
      : exact_(std::move(exact)), script_(std::move(script)) {
    for (Example& row : script_) {
      row.label = exact_.membership->classify({&row.instance, 1}, {}).front().label;
    }
    std::erase_if(script_, [](const Example& row) { return row.label == Label::kUnknown; });
  }

  Judgement check(const Hypothesis& hypothesis, const Excusal& excusal,
                  const Request& request) override {
    for (const Example& row : script_) {
      if (classify(hypothesis, row.instance) != label_of(row.label == Label::kNegative)) continue;
      if (row.label == Label::kPositive || !is_excused(row.instance, excusal, request)) {
        return refuted_by(row);
      }
    }
    return exact_.equivalence->check(hypothesis, excusal, request);
  }

  Judgement check_constraints(const Constraints& hypothesis, const Request& request) override {
    for (const Example& row : script_) {
      if (classify(hypothesis, row.instance) == label_of(row.label == Label::kNegative)) {
        return refuted_by(row);
      }
    }
    return exact_.constraint_equivalence->check_constraints(hypothesis, request);
  }

  Judgement confirm(const Rule& rule, const Request& request) override {
    for (const Example& row : script_) {
      if (row.label == Label::kPositive && classify(rule, row.instance) == Label::kNegative) {
        return refuted_by(row);
      }
    }
    return exact_.implication->confirm(rule, request);
  }

 private:
  [[nodiscard]] bool is_excused(const Instance& negative, const Excusal& excusal,
                                const Request& request) const {
    if (std::ranges::find(excusal.instances, negative) != excusal.instances.end()) return true;
    if (!excusal.all || !exact_.implication) return false;
    // It is an intersection of positives just where it implies nothing more.
    const auto fails = [&](const Rule& rule) {
      return exact_.implication->confirm(rule, request).verdict == Verdict::kRefuted;
    };
    const AttributeSet& x = negative.true_attributes();
    return fails(Rule::forbidding(x)) && std::ranges::all_of((~x).members(), [&](std::size_t a) {
             return fails({x, AttributeSet(x.universe(), {a})});
           });
  }

  Oracle exact_;
  std::vector<Example> script_;
};

}  // namespace

std::string_view name_of(Policy policy) {
  if (policy == Policy::kRandom) return "random";
  return policy == Policy::kSmallest ? "smallest" : "largest";
}

std::optional<Policy> policy_named(std::string_view name) {
  for (const Policy policy : {Policy::kSmallest, Policy::kRandom, Policy::kLargest}) {
    if (name_of(policy) == name) return policy;
  }
  return std::nullopt;
}

Oracle simulated(Oracle exact, const Simulation& simulation) {
  if (!simulation.script.empty() && exact.equivalence) {
    const auto scripted = std::make_shared<ScriptedCounterexamples>(exact, simulation.script);
    exact.equivalence = scripted;
    if (exact.implication) exact.implication = scripted;
    if (exact.constraint_equivalence) exact.constraint_equivalence = scripted;
  }
  if (simulation.noise > 0 || simulation.unknown > 0) {
    exact.membership = std::make_shared<UnreliableMembership>(exact.membership, simulation);
  }
  if (simulation.noise > 0) exact.description.is_reliable = false;
  return exact;
}

}  // namespace querist
