#include "querist/logic/horn/horn.h"

#include <algorithm>

namespace querist {
namespace {

/// Whether some way to fill in the unknown values breaks `rule`.
bool may_break(const PositiveBounds& bounds, const Rule& rule) {
  return rule.premise.is_subset_of(bounds.possible) &&
         rule.is_broken_by(bounds.certain | rule.premise);
}

}  // namespace

bool PositiveBounds::weaken(Rule& rule) const {
  if (!refutes(rule)) return false;
  rule.conclusion = rule.impossible ? possible - rule.premise : rule.conclusion & possible;
  rule.impossible = false;
  return true;
}

bool is_model(const HornTheory& theory, const AttributeSet& x) {
  return std::ranges::none_of(theory, [&](const Rule& rule) { return rule.is_broken_by(x); });
}

std::optional<AttributeSet> closure(const HornTheory& theory, AttributeSet x) {
  for (bool grew = true; grew;) {
    grew = false;
    for (const Rule& rule : theory) {
      if (!rule.is_broken_by(x)) continue;
      if (rule.impossible) return std::nullopt;
      x |= rule.conclusion;
      grew = true;
    }
  }
  return x;
}

bool entails(const HornTheory& theory, const Rule& rule) {
  const auto closed = closure(theory, rule.premise);
  return !closed || !rule.is_broken_by(*closed);
}

Label classify(const Rule& rule, const Instance& instance) {
  const auto bounds = PositiveBounds::of(instance);
  if (bounds.refutes(rule)) return Label::kNegative;
  return may_break(bounds, rule) ? Label::kUnknown : Label::kPositive;
}

Label classify(const HornTheory& theory, const Instance& instance) {
  if (instance.is_complete()) return label_of(is_model(theory, instance.true_attributes()));
  const auto bounds = PositiveBounds::of(instance);
  const auto least = closure(theory, bounds.certain);
  if (!least || !least->is_subset_of(bounds.possible)) return Label::kNegative;
  const auto is_at_risk = [&](const Rule& rule) { return may_break(bounds, rule); };
  return std::ranges::any_of(theory, is_at_risk) ? Label::kUnknown : Label::kPositive;
}

}  // namespace querist
