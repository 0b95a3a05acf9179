#include "querist/logic/declared_view.h"

#include "querist/logic/notation.h"

namespace querist {

DeclaredView::DeclaredView(const Schema& schema, const Schema& declared) : schema_(schema) {
  if (!declared.empty()) scaling_ = Scaling::named(declared, schema);
}

std::string DeclaredView::text(const Instance& instance) const {
  const auto declared = values(instance);
  return declared ? to_text(*declared, features()) : to_text(instance, schema_);
}

std::string DeclaredView::text(const AttributeSet& attributes) const {
  return scaling_ ? to_text(meaning(attributes), scaling_->features())
                  : to_text(attributes, schema_);
}

std::string DeclaredView::text(const Rule& rule) const {
  if (!scaling_ || is_tautology(rule)) return to_text(rule, schema_);
  const Conjunction premise = meaning(rule.premise);
  Conjunction conclusion = rule.impossible ? Conjunction::nothing() : meaning(rule.conclusion);
  std::erase_if(conclusion.conditions,
                [&](const Condition& each) { return subsumes({{each}}, premise); });
  return to_text(premise, scaling_->features()) + " -> " +
         to_text(conclusion, scaling_->features());
}

bool DeclaredView::is_tautology(const Rule& rule) const {
  if (!scaling_) return is_void(rule);
  const Conjunction premise = meaning(rule.premise);
  return premise.empty || (!rule.impossible && subsumes(meaning(rule.conclusion), premise));
}

Conjunction DeclaredView::meaning(const AttributeSet& attributes) const {
  Conjunction all;
  for (const std::size_t each : attributes) all.conditions.push_back(scaling_->meaning(each));
  return normalised(all, scaling_->features());
}

}  // namespace querist
