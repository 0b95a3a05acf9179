#include "querist/learner/partial/knowledge.h"

#include <algorithm>

#include "querist/logic/constraints/disagreement.h"

namespace querist::partial {
namespace {

void keep_widest(std::vector<Conjunction>& widest, const Conjunction& added) {
  if (std::ranges::any_of(widest, [&](const Conjunction& each) { return subsumes(each, added); })) {
    return;
  }
  std::erase_if(widest, [&](const Conjunction& each) { return subsumes(added, each); });
  widest.push_back(added);
}

}  // namespace

Conjunction combination_of(const Assignment& assignment) {
  Conjunction combination;
  for (const auto& [feature, value] : assignment) {
    combination.conditions.push_back({feature, ValueSet::between(value, value)});
  }
  return combination;
}

Assignment single_values_of(const Conjunction& combination) {
  Assignment assignment;
  for (const auto& [feature, allowed] : combination.conditions) {
    if (allowed.count() == 1) assignment.push_back({feature, allowed.min()});
  }
  return assignment;
}

KnownCombinations::KnownCombinations(Context& context)
    : context_(context),
      allowed_(context.schema, {}, context.checkpoint),
      askable_(context.schema, {}, context.checkpoint) {
  for (const Conjunction& never : context.certain_constraints.forbidden) {
    add(never, Label::kNegative);
  }
  for (const auto& [combination, label, put_as] : context.combinations) add(combination, label);
  for (const Example& example : context.examples) {
    if (example.label == Label::kPositive || example.instance.is_complete()) {
      add(known_values_of(example.instance, schema()), example.label);
    }
  }
}

void KnownCombinations::add(const Conjunction& combination, Label label) {
  if (label == Label::kPositive) possible_.push_back(combination);
  if (label != Label::kNegative) return;
  allowed_.forbid(combination);
  askable_.forbid(combination);
  keep_widest(forbidden_, combination);
}

void KnownCombinations::avoid(const Conjunction& combination) {
  askable_.forbid(combination);
  keep_widest(avoided_, combination);
}

// Some positive has `possible`. It has `combination` too if that asks for just one thing more, to
// which the constraints leave no alternative.
bool KnownCombinations::is_forced_by(const Conjunction& possible, const Conjunction& combination) {
  std::optional<Condition> otherwise;
  for (const auto& [feature, wanted] : combination.conditions) {
    const ValueSet left = allowed_values(possible, feature, schema());
    const ValueSet others = left - wanted;
    if (others.empty()) continue;
    if (otherwise || others == left) return false;
    otherwise = {feature, others};
  }
  if (!otherwise) return true;
  Conjunction alternative = possible;
  alternative.conditions.push_back(*otherwise);
  return !allowed_.allows(normalised(alternative, schema()));
}

std::optional<Label> KnownCombinations::implied(const Conjunction& combination) {
  if (!allowed_.allows(combination)) return Label::kNegative;
  for (const Conjunction& possible : possible_) {
    if (is_forced_by(possible, combination)) return Label::kPositive;
  }
  return std::nullopt;
}

Label KnownCombinations::ask(const Conjunction& combination) {
  if (const std::optional<Label> label = implied(combination)) {
    if (label == Label::kPositive) add(combination, *label);
    ++context_.deduced;
    return *label;
  }
  return is_worth_asking(combination) ? put(combination) : Label::kUnknown;
}

Label KnownCombinations::put(const Conjunction& combination) {
  const Label label = context_.combination->can_occur(combination, {});
  add(combination, label);
  return label;
}

std::optional<Conjunction> KnownCombinations::contradicted() {
  for (const Conjunction& possible : possible_) {
    if (!allowed_.allows(possible)) return possible;
  }
  return std::nullopt;
}

}  // namespace querist::partial
