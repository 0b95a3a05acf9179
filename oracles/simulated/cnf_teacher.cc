// As the Horn teacher, but a SAT solver says which rules the target entails and finds its models.
// A negative needs no solver: it is a model of the hypothesis that breaks a clause.

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "querist/logic/constraints/conversion.h"
#include "querist/logic/sat/sat_solver.h"
#include "querist/oracles/simulated/constraint_teacher.h"
#include "querist/oracles/simulated/counterexamples.h"
#include "querist/oracles/simulated/envelope_gap.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/oracles/simulated/teacher.h"
#include "querist/oracles/simulated/tracked_hypothesis.h"

namespace querist {
namespace {

std::size_t attribute_of(int literal) { return static_cast<std::size_t>(std::abs(literal)) - 1; }

/// Without the tautologies.
std::vector<Clause> clauses_of(const Cnf& cnf) {
  const AttributeSet none(cnf.schema.size());
  std::vector<Clause> clauses;
  for (const std::vector<int>& literals : cnf.clauses) {
    Clause clause{none, none};
    for (const int literal : literals) {
      (literal < 0 ? clause.premise : clause.alternatives).insert(attribute_of(literal));
    }
    if (!clause.premise.intersects(clause.alternatives)) clauses.push_back(std::move(clause));
  }
  return clauses;
}

SatSolver::Checkpoint checkpoint_for(const Request& request) {
  return [&request] { throw_if_cancelled(request.cancellation); };
}

class CnfTeacher final : public Teacher {
 public:
  /// The first `horn_count` of `clauses` are Horn, and no others.
  CnfTeacher(const Cnf& target, std::vector<Clause> clauses, std::size_t horn_count,
             const Simulation& simulation)
      : target_(target),
        clauses_(std::move(clauses)),
        horn_count_(horn_count),
        solver_(target.schema.size(), target.clauses),
        hypothesis_(target.schema.size()),
        policy_(simulation.policy),
        seed_(simulation.seed) {}

  Judgement check(const Hypothesis& hypothesis, const Excusal& excusal,
                  const Request& request) override {
    hypothesis_.update(hypothesis, request.edit, target_.schema,
                       [&](const Rule& rule) { return entails(rule, request); });
    Random random(mix(seed_, hypothesis_.hash()));
    const ExcusedSets excused = excused_sets(excusal);
    const ModelDraw accepted{hypothesis_.index(), policy_, random, &excused};
    // What breaks a Horn clause is no intersection of positives.
    const std::size_t clauses = excusal.all ? horn_count_ : clauses_.size();
    for (Deck suspects(clauses + hypothesis_.unsound_count()); !suspects.empty();) {
      const std::size_t i = suspects.draw(random);
      if (i >= clauses) return positive_breaking(hypothesis_.unsound(i - clauses), random, request);
      if (auto x = accepted.between(clauses_[i].premise, clauses_[i].alternatives)) {
        return refuted_by(std::move(*x), Label::kNegative);
      }
    }
    if (!excusal.all) return holding();
    const EnvelopeGap gap =
        find_envelope_gap(hypothesis_.rules(), std::span(clauses_).subspan(horn_count_), random,
                          checkpoint_for(request));
    if (!gap.rule) return gap.gave_up ? Judgement{Verdict::kNoneFound} : holding();
    const ModelDraw any{hypothesis_.index(), policy_, random};
    return refuted_by(*any.breaking(*gap.rule), Label::kNegative);
  }

  Judgement confirm(const Rule& rule, const Request& request) override {
    Random random(mix(seed_, hash_of(rule)));
    return entails(rule, request) ? holding() : positive_breaking(rule, random, request);
  }

  [[nodiscard]] std::vector<Constraint> constraints() const {
    return annotated(constraints_of(target_), true);
  }

 private:
  Label label(const Instance& instance, const Request& request) override {
    const AttributeSet& certain = instance.true_attributes();
    const AttributeSet possible = certain | instance.unknown_features();
    const bool can_break = std::ranges::any_of(clauses_, [&](const Clause& clause) {
      return clause.premise.is_subset_of(possible) && !clause.alternatives.intersects(certain);
    });
    if (!can_break || instance.is_complete()) return label_of(!can_break);
    std::vector<int> known = literals_of(certain, 1);
    for (const int literal : literals_of(~possible, -1)) known.push_back(literal);
    return solver_.solve(checkpoint_for(request), known) ? Label::kUnknown : Label::kNegative;
  }

  bool entails(const Rule& rule, const Request& request) {
    std::optional<std::vector<int>> one_missing;
    if (!rule.impossible) one_missing = literals_of(rule.conclusion - rule.premise, -1);
    return !solver_.solve(checkpoint_for(request), literals_of(rule.premise, 1), one_missing);
  }

  /// The model comes from a new solver, since what the lasting one finds depends on its past.
  Judgement positive_breaking(const Rule& rule, Random& random, const Request& request) {
    const std::size_t size = target_.schema.size();
    std::vector<int> required = literals_of(rule.premise, 1);
    std::vector<int> missing = literals_of(rule.conclusion, -1);
    random.shuffle(missing);
    for (const int literal : missing) {
      required.push_back(literal);
      if (solver_.solve(checkpoint_for(request), required)) break;
      required.pop_back();
    }
    // The solver decides the highest variable first, so new numbers give it a random order.
    std::vector<int> renamed(size);
    std::iota(renamed.begin(), renamed.end(), 1);
    random.shuffle(renamed);
    const auto rename = [&](std::vector<int> literals) {
      for (int& literal : literals)
        literal = (literal < 0 ? -1 : 1) * renamed[attribute_of(literal)];
      return literals;
    };
    SatSolver fresh(size, {});
    for (const std::vector<int>& clause : target_.clauses) fresh.add(rename(clause));
    const std::size_t tries = attributes_to_try(policy_, size, random);
    for (std::size_t a = 0; a < size; ++a) {
      fresh.prefer((a + tries >= size ? 1 : -1) * variable_of(a));
    }
    fresh.solve(checkpoint_for(request), rename(required));
    AttributeSet x(size);
    for (std::size_t a = 0; a < size; ++a) {
      if (fresh.is_true(renamed[a])) x.insert(a);
    }
    return refuted_by(std::move(x), Label::kPositive);
  }

  Cnf target_;
  std::vector<Clause> clauses_;
  std::size_t horn_count_;
  SatSolver solver_;
  TrackedHypothesis hypothesis_;
  Policy policy_;
  std::uint64_t seed_;
};

}  // namespace

Oracle cnf_oracle(const Cnf& target, const Simulation& simulation) {
  std::vector<Clause> clauses = clauses_of(target);
  const auto others = std::ranges::stable_partition(
      clauses, [](const Clause& clause) { return clause.alternatives.count() <= 1; });
  if (others.empty()) {
    HornTheory rules;
    for (const auto& [premise, head] : clauses) rules.push_back({premise, head, head.empty()});
    return horn_oracle(target.schema, std::move(rules), simulation);
  }
  const std::size_t horn_count = clauses.size() - others.size();
  std::uint64_t content = 0;
  for (const Clause& c : clauses) content += mix(c.premise.hash(), c.alternatives.hash());
  const auto teacher =
      std::make_shared<CnfTeacher>(target, std::move(clauses), horn_count, simulation);
  const auto constraints = [teacher] { return teacher->constraints(); };
  Oracle exact = oracle_of(teacher, target.schema, "cnf", content);
  return simulated(with_constraints(std::move(exact), constraints, simulation), simulation);
}

}  // namespace querist
