#include "querist/learner/constraints/stages/stretches.h"

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

std::optional<Instance> Stretches::question_for(Causes::Id id, const Cause& cause,
                                                const Condition& stretch) {
  const auto& [feature, values] = stretch;
  const Conjunction& never = cause.likeliest();
  // More is spent on values that are said never to work. Round ones come first, since one that
  // works spares the rest.
  const bool is_outright = features_of(never).size() == 1 && !cause.is_a_relation();
  std::vector<Value> wanted;
  if (is_outright)
    wanted = round_values(inquiry_.cases.numbers.of[feature], {values.min(), values.max()});
  if (values.count() <= (is_outright ? tuning::kMostValuesTried : tuning::kMostValuesCovered))
    std::ranges::copy(values.values(), std::back_inserter(wanted));
  for (const std::size_t place : cause.refusals)
    std::erase(wanted, inquiry_.cases.refusals[place].instance[feature]);
  for (const Value value : wanted) {
    if (!given_up_.emplace(never, feature, value).second) continue;
    Conjunction within = never;
    within.conditions.push_back({feature, ValueSet::between(value, value)});
    auto question = inquiry_.working.solver().find_near(
        inquiry_.any_positive(), normalised(within, inquiry_.schema), inquiry_.working.all_but(id));
    if (question && inquiry_.is_new(*question)) return question;
  }
  return std::nullopt;
}

std::optional<Instance> Stretches::next() {
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    for (const Condition& each : cause.likeliest().conditions) {
      if (cause.presumed || !inquiry_.schema[each.feature].is_ordered()) continue;
      if (auto question = question_for(id, cause, each)) return question;
    }
  }
  return std::nullopt;
}

}  // namespace querist::constraints
