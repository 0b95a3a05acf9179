#include "querist/learner/constraints/partial/knowledge.h"

#include <algorithm>
#include <utility>

#include "querist/logic/constraints/disagreement.h"

namespace querist::partial {
namespace {

void keep_widest(std::vector<Conjunction>& widest, const Conjunction& added, const Schema& schema) {
  const auto covers_added = [&](const Conjunction& each) {
    return forbids_all(each, added, schema);
  };
  if (std::ranges::any_of(widest, covers_added)) return;
  std::erase_if(widest, [&](const Conjunction& each) { return forbids_all(added, each, schema); });
  widest.push_back(added);
}

/// Where two ways to put a question would read the same, it is PutAs::kSome.
PutAs plainest(const Conjunction& combination, PutAs put_as) {
  const bool is_point = has_single_values(combination);
  return put_as == (is_point ? PutAs::kEach : PutAs::kRule) ? PutAs::kSome : put_as;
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

Conjunction box_shown_by(const Conjunction& combination, PutAs put_as) {
  return put_as == PutAs::kEach ? combination : combination_of(single_values_of(combination));
}

KnownCombinations::KnownCombinations(Context& context)
    : context_(context),
      allowed_(context.schema, {}, context.checkpoint),
      askable_(context.schema, {}, context.checkpoint),
      by_rules_(context.schema, {}, context.checkpoint),
      given_(context.certain_constraints.forbidden) {
  for (const LabelledCombination& answer : context.combinations) {
    if (answer.label != Label::kNegative || answer.put_as == PutAs::kEach) continue;
    const auto same = std::ranges::find(given_, answer.combination);
    if (same != given_.end()) given_.erase(same);
  }
  for (const Conjunction& never : given_) forbid(never, true);
  for (const LabelledCombination& answer : context.combinations) add(answer);
  for (const Example& example : context.examples) {
    if (example.label == Label::kPositive || example.instance.is_complete()) {
      add({known_values_of(example.instance, schema()), example.label});
    }
  }
}

void KnownCombinations::add(const LabelledCombination& answer) {
  const auto& [combination, label, put_as] = answers_.emplace_back(answer);
  labels_[{combination, put_as}] = label;
  if (label == Label::kPositive) possible_.push_back(box_shown_by(combination, put_as));
  if (label == Label::kNegative && put_as != PutAs::kEach) {
    forbid(combination, reads_as_a_rule(combination, put_as));
  }
}

void KnownCombinations::forbid(const Conjunction& never, bool is_a_rule) {
  allowed_.forbid(never);
  askable_.forbid(never);
  if (!is_a_rule && !by_rules_.allows(never)) return;
  keep_widest(forbidden_, never, schema());
  if (!is_a_rule) return;
  by_rules_.forbid(never);
  std::erase_if(forbidden_, [&](const Conjunction& each) {
    return has_single_values(each) && !by_rules_.allows(each) && confirmations_of(each) == 0;
  });
}

void KnownCombinations::avoid(const Conjunction& combination) {
  askable_.forbid(combination);
  keep_widest(avoided_, combination, schema());
}

bool KnownCombinations::is_avoided(const Conjunction& combination) const {
  return std::ranges::any_of(avoided_,
                             [&](const auto& open) { return subsumes(open, combination); });
}

bool KnownCombinations::is_against(const LabelledCombination& yes, const Conjunction& never) const {
  if (yes.label != Label::kPositive) return false;
  if (yes.put_as == PutAs::kEach || has_single_values(yes.combination)) {
    return forbids_a_point(never, yes.combination, schema());
  }
  return subsumes(never, yes.combination);
}

// Some positive has the values of `yes`. It has `combination` too if that asks for just one thing
// more, to which the constraints leave no alternative.
bool KnownCombinations::is_forced_by(const LabelledCombination& yes,
                                     const Conjunction& combination) {
  if (yes.label != Label::kPositive || !combination.relations.empty()) return false;
  std::vector<Condition> alternative;
  bool has_alternative = false;
  for (const auto& [feature, wanted] : combination.conditions) {
    const ValueSet left = allowed_values(yes.combination, feature, schema());
    const ValueSet others = left - wanted;
    if (others.empty()) continue;
    if (others == left) return false;
    const bool is_free =
        yes.put_as == PutAs::kEach && values_in(yes.combination, feature) != nullptr;
    if (!is_free && std::exchange(has_alternative, true)) return false;
    alternative.push_back({feature, is_free ? wanted : others});
  }
  if (!has_alternative) return true;
  Conjunction both = yes.combination;
  both.conditions.insert(both.conditions.end(), alternative.begin(), alternative.end());
  return !allowed_.allows(normalised(both, schema()));
}

std::optional<Label> KnownCombinations::implied(const Conjunction& combination, PutAs put_as) {
  if (plainest(combination, put_as) == PutAs::kEach) {
    if (allowed_.impossible_point(combination)) return Label::kNegative;
    return holders_of(combination, possible_) ? std::optional(Label::kPositive) : std::nullopt;
  }
  if (!allowed_.allows(combination)) return Label::kNegative;
  for (const LabelledCombination& answer : answers_) {
    if (is_against(answer, combination) || is_forced_by(answer, combination)) {
      return Label::kPositive;
    }
  }
  return std::nullopt;
}

Label KnownCombinations::ask(const Conjunction& combination, PutAs put_as) {
  if (const std::optional<Label> label = implied(combination, put_as)) {
    ++context_.deduced;
    return *label;
  }
  return is_worth_asking(combination) ? put(combination, put_as) : Label::kUnknown;
}

Label KnownCombinations::put(const Conjunction& combination, PutAs put_as) {
  put_as = plainest(combination, put_as);
  if (was_put(combination, put_as)) return labels_.at({combination, put_as});
  const Label label = context_.combination->can_occur(combination, {.put_as = put_as});
  add({combination, label, put_as});
  return label;
}

bool KnownCombinations::was_put(const Conjunction& combination, PutAs put_as) const {
  return labels_.contains({combination, plainest(combination, put_as)});
}

std::optional<Conjunction> KnownCombinations::contradicted() {
  for (const auto& [combination, label, put_as] : answers_) {
    if (put_as != PutAs::kEach) {
      if (label == Label::kPositive && !allowed_.allows(combination)) return combination;
    } else if (label == Label::kPositive) {
      if (auto point = allowed_.impossible_point(combination)) return point;
    } else if (label == Label::kNegative && holders_of(combination, possible_)) {
      return combination;
    }
  }
  return std::nullopt;
}

std::size_t KnownCombinations::answers_against(const Conjunction& never) const {
  return static_cast<std::size_t>(std::ranges::count_if(
      answers_, [&](const LabelledCombination& answer) { return is_against(answer, never); }));
}

std::size_t KnownCombinations::confirmations_of(const Conjunction& never) const {
  const auto covers_it = [&](const Conjunction& each) { return subsumes(each, never); };
  const auto confirms_it = [&](const LabelledCombination& answer) {
    return answer.label == Label::kNegative && reads_as_a_rule(answer.combination, answer.put_as) &&
           covers_it(answer.combination);
  };
  return static_cast<std::size_t>((2 * std::ranges::count_if(given_, covers_it)) +
                                  std::ranges::count_if(answers_, confirms_it));
}

}  // namespace querist::partial
