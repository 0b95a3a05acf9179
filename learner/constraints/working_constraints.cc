#include "querist/learner/constraints/working_constraints.h"

#include <algorithm>
#include <utility>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

WorkingConstraints::WorkingConstraints(const Schema& schema, const Causes& causes,
                                       const Constraints& background,
                                       SatSolver::Checkpoint checkpoint)
    : schema_(schema),
      causes_(causes),
      background_(background),
      checkpoint_(std::move(checkpoint)) {
  catch_up();
}

void WorkingConstraints::update(Entry& entry, const Conjunction& never) {
  if (entry.on != 0 && entry.never == never) return;
  if (entry.on != 0) {
    solver_->fix(entry.on, false);
    ++retired_;
  }
  entry.never = never;
  entry.on = solver_->forbid_when_on(never);
}

void WorkingConstraints::catch_up() {
  if (std::exchange(version_, causes_.version()) == causes_.version()) return;
  // Retired switches slow each search down, so they are never let outnumber the rest by much.
  if (!solver_ || retired_ > schema_.size() + causes_.all().size()) {
    solver_ = std::make_unique<ConstraintSolver>(schema_, background_, checkpoint_);
    likeliest_.clear();
    tested_.clear();
    retired_ = 0;
  }
  for (auto* entries : {&likeliest_, &tested_}) {
    retired_ += std::erase_if(*entries, [&](const auto& each) {
      const bool is_gone = !causes_.all().contains(each.first);
      if (is_gone) solver_->fix(each.second.on, false);
      return is_gone;
    });
  }
  constraints_ = background_;
  all_likeliest_.clear();
  for (const auto& [id, cause] : causes_.all()) {
    update(likeliest_[id], cause.likeliest());
    constraints_.forbidden.push_back(cause.likeliest());
    all_likeliest_.push_back(likeliest_[id].on);
  }
}

std::vector<Causes::Id> WorkingConstraints::irredundant() {
  std::vector<Causes::Id> ids;
  for (const auto& [id, entry] : likeliest_) ids.push_back(id);
  std::ranges::stable_sort(ids, std::greater(), [&](Causes::Id id) {
    const Conjunction& never = likeliest_.at(id).never;
    return std::pair(never.relations.empty(), never.conditions.size());
  });
  std::vector<ConstraintSolver::Switch> on = all_likeliest_;
  std::vector<Causes::Id> needed;
  for (const Causes::Id id : ids) {
    const Entry& entry = likeliest_.at(id);
    std::erase(on, entry.on);
    if (!solver_->allows(entry.never, on)) continue;
    on.push_back(entry.on);
    needed.push_back(id);
  }
  return needed;
}

Conjunction WorkingConstraints::tested_part(const Cause& cause) const {
  if (cause.is_a_relation()) return cause.likeliest();
  Conjunction tested = cause.suspicion.hull();
  const Scope scope = features_of(cause.likeliest());
  std::erase_if(tested.conditions, [&](const Condition& seen) {
    if (std::ranges::binary_search(scope, seen.feature)) return false;
    // A relation keeps a number from its ends, and would have it creep there a step at a time.
    if (schema_[seen.feature].is_ordered()) return has_relations(constraints_);
    return seen.matching.count() >= tuning::kValuesToTrust;
  });
  return tested;
}

std::vector<ConstraintSolver::Switch> WorkingConstraints::switches(const Choice& choice) {
  std::vector<ConstraintSolver::Switch> on;
  for (const auto& [id, cause] : causes_.all()) {
    const Avoid avoid = choice(id, cause);
    if (avoid == Avoid::kLikeliest) on.push_back(likeliest_.at(id).on);
    if (avoid != Avoid::kTested) continue;
    Entry& entry = tested_[id];
    if (std::exchange(entry.revision, cause.revision) != cause.revision)
      update(entry, tested_part(cause));
    on.push_back(entry.on);
  }
  return on;
}

std::vector<ConstraintSolver::Switch> WorkingConstraints::all_but(Causes::Id id) {
  std::vector<ConstraintSolver::Switch> on = all_likeliest_;
  std::erase(on, likeliest_.at(id).on);
  return on;
}

}  // namespace querist::constraints
