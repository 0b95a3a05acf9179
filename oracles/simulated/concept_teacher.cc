// Two conjunctions differ just where, on some feature, one allows a value that the other does not.
// The teacher draws such a feature evenly, and the policy picks the values: the least that are
// allowed, any, or the greatest.

#include "querist/logic/constraints/conversion.h"
#include "querist/logic/random.h"
#include "querist/oracles/simulated/constraint_teacher.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/oracles/simulated/teacher.h"

namespace querist {
namespace {

class ConceptTeacher final : public Teacher {
 public:
  ConceptTeacher(const Schema& schema, const Conjunction& target, const Simulation& simulation)
      : schema_(schema), target_(target), policy_(simulation.policy), seed_(simulation.seed) {
    if (!is_boolean(schema)) return;
    as_rules_ = horn_oracle(schema, as_horn_theory(target, schema.size()), {policy_, seed_});
  }

  Judgement check(const Hypothesis& hypothesis, const Excusal& excusal,
                  const Request& request) override {
    const auto* conjunction = std::get_if<Conjunction>(&hypothesis);
    if (conjunction == nullptr) return as_rules().equivalence->check(hypothesis, excusal, request);
    const Conjunction guess = normalised(*conjunction, schema_);
    std::vector<Difference> differences;
    add_differences(target_, guess, Label::kPositive, differences);
    add_differences(guess, target_, Label::kNegative, differences);
    if (differences.empty()) return holding();

    Random random(mix(seed_, digest_of(guess)[0]));
    const Difference& chosen = differences[random.below(differences.size())];
    const Conjunction& covering = chosen.label == Label::kPositive ? target_ : guess;
    std::vector<Value> values;
    for (std::size_t i = 0; i < schema_.size(); ++i) {
      const bool differs = chosen.where && chosen.where->feature == i;
      values.push_back(
          pick(differs ? chosen.where->matching : allowed_values(covering, i, schema_), random));
    }
    return refuted_by({Instance(std::move(values)), chosen.label});
  }

  Judgement confirm(const Rule& rule, const Request& request) override {
    return as_rules().implication->confirm(rule, request);
  }

 private:
  struct Difference {
    Label label;
    std::optional<Condition> where;  // None where the other covers nothing at all.
  };

  Label label(const Instance& instance, const Request& /*request*/) override {
    return querist::classify(target_, instance);
  }

  void add_differences(const Conjunction& covering, const Conjunction& other, Label truth,
                       std::vector<Difference>& differences) const {
    if (covering.empty) return;
    if (other.empty) differences.push_back({truth, std::nullopt});
    for (const auto& [feature, allowed] : other.conditions) {
      ValueSet outside = allowed_values(covering, feature, schema_) - allowed;
      if (!outside.empty()) differences.push_back({truth, Condition{feature, std::move(outside)}});
    }
  }

  Value pick(const ValueSet& values, Random& random) const {
    if (policy_ == Policy::kRandom) return draw_from(values, random);
    return policy_ == Policy::kSmallest ? values.min() : values.max();
  }

  [[nodiscard]] const Oracle& as_rules() const {
    if (as_rules_) return *as_rules_;
    throw InputError("rules are about Boolean features, and this concept has others");
  }

  Schema schema_;
  Conjunction target_;
  Policy policy_;
  std::uint64_t seed_;
  std::optional<Oracle> as_rules_;
};

}  // namespace

Oracle concept_oracle(const Schema& schema, const Conjunction& target,
                      const Simulation& simulation) {
  const Conjunction normal = normalised(target, schema);
  Oracle oracle = oracle_of(std::make_shared<ConceptTeacher>(schema, normal, simulation), schema,
                            "concept", digest_of(normal)[0]);
  if (!is_boolean(schema)) {
    oracle.implication = nullptr;
    oracle.description.honours_excusals = oracle.description.knows_envelope = false;
  }
  const auto constraints = [=] { return annotated(constraints_of(normal, schema), true); };
  return simulated(with_constraints(std::move(oracle), constraints, simulation), simulation);
}

}  // namespace querist
