// One Horn theory entails a rule just where the least model above the rule's premise obeys it. So
// the teacher draws, evenly, a rule of either theory that the other does not entail; that least
// model is the smallest counterexample, and the other policies grow it.

#include "querist/logic/constraints/conversion.h"
#include "querist/oracles/simulated/constraint_teacher.h"
#include "querist/oracles/simulated/counterexamples.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/oracles/simulated/teacher.h"
#include "querist/oracles/simulated/tracked_hypothesis.h"

namespace querist {
namespace {

class HornTeacher final : public Teacher {
 public:
  HornTeacher(const Schema& schema, const HornTheory& target, const Simulation& simulation)
      : schema_(schema),
        target_(schema.size(), target),
        hypothesis_(schema.size()),
        policy_(simulation.policy),
        seed_(simulation.seed) {}

  Judgement check(const Hypothesis& hypothesis, const Excusal& excusal,
                  const Request& request) override {
    hypothesis_.update(hypothesis, request.edit, schema_,
                       [&](const Rule& r) { return target_.entails(r); });
    Random random(mix(seed_, hypothesis_.hash()));
    const ExcusedSets excused = excused_sets(excusal);
    const ModelDraw accepted{hypothesis_.index(), policy_, random, &excused};
    const HornTheory& rules = target_.rules();
    for (Deck suspects(rules.size() + hypothesis_.unsound_count()); !suspects.empty();) {
      const std::size_t i = suspects.draw(random);
      if (i >= rules.size()) return judged(hypothesis_.unsound(i - rules.size()), random);
      if (auto x = accepted.breaking(rules[i])) return refuted_by(std::move(*x), Label::kNegative);
    }
    return holding();
  }

  Judgement confirm(const Rule& rule, const Request& /*request*/) override {
    Random random(mix(seed_, hash_of(rule)));
    return judged(rule, random);
  }

  [[nodiscard]] std::vector<Constraint> constraints() const {
    return annotated(constraints_of(target_.rules(), schema_, schema_), true);
  }

 private:
  Label label(const Instance& instance, const Request& /*request*/) override {
    if (!instance.is_complete()) return querist::classify(target_.rules(), instance);
    return label_of(target_.close(instance.true_attributes()) == instance.true_attributes());
  }

  Judgement judged(const Rule& rule, Random& random) const {
    auto positive = ModelDraw{target_, policy_, random}.breaking(rule);
    return positive ? refuted_by(std::move(*positive), Label::kPositive) : holding();
  }

  Schema schema_;
  ClosureIndex target_;
  TrackedHypothesis hypothesis_;
  Policy policy_;
  std::uint64_t seed_;
};

}  // namespace

Oracle horn_oracle(const Schema& schema, HornTheory target, const Simulation& simulation) {
  const auto teacher = std::make_shared<HornTeacher>(schema, target, simulation);
  const auto constraints = [teacher] { return teacher->constraints(); };
  Oracle exact = oracle_of(teacher, schema, "horn", digest_of(std::move(target))[0]);
  return simulated(with_constraints(std::move(exact), constraints, simulation), simulation);
}

}  // namespace querist
