#include "querist/logic/horn/horn.h"

#include <algorithm>

namespace querist {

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
  return classify(HornTheory{rule}, instance);
}

Label classify(const HornTheory& theory, const Instance& instance) {
  const AttributeSet& certain = instance.true_attributes();
  if (instance.is_complete()) return label_of(is_model(theory, certain));
  const AttributeSet possible = certain | instance.unknown_features();
  const auto least = closure(theory, certain);
  if (!least || !least->is_subset_of(possible)) return Label::kNegative;
  const bool can_break = std::ranges::any_of(theory, [&](const Rule& rule) {
    return rule.premise.is_subset_of(possible) && rule.is_broken_by(certain | rule.premise);
  });
  return can_break ? Label::kUnknown : Label::kPositive;
}

}  // namespace querist
