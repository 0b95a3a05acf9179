#include "querist/logic/constraints/assessment.h"

#include <algorithm>
#include <utility>

#include "querist/logic/constraints/closure.h"
#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/constraints/implication.h"

namespace querist {

/// Intervals can leave a relation in doubt that no value breaks.
bool Assessor::can_break(const Conjunction& known) const {
  if (!has_relations(constraints_)) return true;
  ConstraintSolver anything(schema_);
  return std::ranges::any_of(constraints_.forbidden, [&](Conjunction never) {
    never.conditions.insert(never.conditions.end(), known.conditions.begin(),
                            known.conditions.end());
    return anything.allows(normalised(std::move(never), schema_));
  });
}

Assessment Assessor::assess(const Instance& instance) {
  Assessment assessment;
  bool may_break = false;
  for (std::size_t i = 0; i < constraints_.forbidden.size(); ++i) {
    const Label covered = classify(constraints_.forbidden[i], instance);
    if (covered == Label::kPositive) assessment.broken.push_back(i);
    may_break = may_break || covered == Label::kUnknown;
  }
  assessment.is_valid = assessment.broken.empty();
  if (assessment.is_valid && !instance.is_complete()) {
    if (!solver_) solver_.emplace(schema_, constraints_);
    const Conjunction known = known_values_of(instance, schema_);
    std::vector<Value> least = instance.values();
    for (const std::size_t feature : instance.unknown_features()) {
      least[feature] = schema_[feature].min;
    }
    assessment.completion = solver_->find_near(Instance(least), known);
    assessment.is_valid = assessment.completion.has_value();
    may_break = may_break && can_break(known);
    assessment.is_valid_anyhow = !may_break;
    if (!assessment.is_valid) {
      assessment.broken = constraints_against(known, constraints_, schema_);
      assessment.are_broken_only_together = true;
    } else if (may_break) {
      assessment.forced = closure_of(known, constraints_, schema_);
      std::erase_if(assessment.forced.conditions,
                    [&](const Condition& each) { return instance[each.feature] != kUnknownValue; });
    }
  }
  if (!assessment.is_valid && most_repairs_ > 0) {
    assessment.repairs = smallest_repairs(instance, constraints_, schema_, most_repairs_);
  }
  return assessment;
}

}  // namespace querist
