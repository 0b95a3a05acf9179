#include "querist/logic/constraints/solver.h"

#include <utility>

namespace querist {

ConstraintSolver::ConstraintSolver(const Schema& schema, const Constraints& constraints,
                                   SatSolver::Checkpoint checkpoint)
    : sat_(schema, std::move(checkpoint)) {
  for (const Conjunction& never : constraints.forbidden) forbid(never);
}

void ConstraintSolver::forbid(const Conjunction& never) {
  if (!never.empty) sat_.add(sat_.encoding().outside(never));
}

ConstraintSolver::Switch ConstraintSolver::forbid_when_on(const Conjunction& never) {
  const Switch constraint = sat_.encoding().new_variable();
  if (never.empty) return constraint;
  std::vector<int> clause = sat_.encoding().outside(never);
  clause.push_back(-constraint);
  sat_.add(clause);
  sat_.prefer(-constraint);
  return constraint;
}

void ConstraintSolver::fix(Switch constraint, bool is_on) {
  sat_.add({is_on ? constraint : -constraint});
}

std::vector<int> ConstraintSolver::assumptions_for(const Conjunction& within,
                                                   std::span<const Switch> on) {
  std::vector<int> assumptions(on.begin(), on.end());
  for (const int literal : sat_.encoding().outside(within)) assumptions.push_back(-literal);
  return assumptions;
}

bool ConstraintSolver::allows(const Conjunction& within, std::span<const Switch> on) {
  return !within.empty && sat_.solve(assumptions_for(within, on));
}

Instance ConstraintSolver::model_near(const Instance* wanted) const {
  std::vector<Value> values(sat_.schema().size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = sat_.value_of(i, wanted);
  return Instance(std::move(values));
}

std::optional<Instance> ConstraintSolver::find(const Conjunction& within,
                                               std::span<const Switch> on) {
  return allows(within, on) ? std::optional(model_near(nullptr)) : std::nullopt;
}

std::optional<Instance> ConstraintSolver::find_near(const Instance& wanted,
                                                    const Conjunction& within,
                                                    std::span<const Switch> on) {
  if (within.empty) return std::nullopt;
  const std::vector<int> assumptions = assumptions_for(within, on);
  for (std::size_t feature = 0; feature < wanted.size(); ++feature) {
    const Value value = wanted[feature];
    if (value == kUnknownValue) continue;
    for (const auto& [variable, values] : sat_.encoding().meanings(feature)) {
      sat_.prefer(values.min <= value && value <= values.max ? variable : -variable);
    }
  }
  if (!sat_.solve(assumptions, &wanted)) return std::nullopt;
  return model_near(&wanted);
}

std::optional<Example> find_difference(const Constraints& truth, const Constraints& guess,
                                       const Schema& schema,
                                       const SatSolver::Checkpoint& checkpoint) {
  for (const bool is_positive : {true, false}) {
    ConstraintSolver allowed(schema, is_positive ? truth : guess, checkpoint);
    for (const Conjunction& never : (is_positive ? guess : truth).forbidden) {
      if (auto found = allowed.find(never))
        return Example{std::move(*found), label_of(is_positive)};
    }
  }
  return std::nullopt;
}

}  // namespace querist
