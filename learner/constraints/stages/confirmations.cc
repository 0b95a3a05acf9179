#include "querist/learner/constraints/stages/confirmations.h"

#include <vector>

namespace querist::constraints {
namespace {

constexpr std::size_t kMostConfirmations = 8;

/// The values of a feature that a constraint covers; of a wide range, just the ends.
std::vector<Value> values_to_confirm(const Conjunction& never, std::size_t feature,
                                     const Schema& schema) {
  const ValueSet values = allowed_values(never, feature, schema);
  if (schema[feature].is_ordered() || values.count() > kMostConfirmations) {
    return {values.min(), values.max()};
  }
  return values.values();
}

}  // namespace

std::optional<Instance> Confirmations::question_on(Causes::Id id, const Cause& cause) {
  std::vector<Instance>& asked = asked_[id];
  if (asked.size() >= kMostConfirmations) return std::nullopt;
  const auto is_untried = [&](std::size_t feature, Value value) {
    const auto has_it = [&](const Instance& each) { return each[feature] == value; };
    return std::ranges::none_of(asked, has_it) &&
           std::ranges::none_of(cause.refusals, [&](std::size_t place) {
             return has_it(inquiry_.cases.refusals[place].instance);
           });
  };
  Conjunction within = cause.likeliest();
  std::vector<Condition> untried;
  std::vector<Value> wanted = random_instance(inquiry_.schema, inquiry_.random).values();
  for (std::size_t feature = 0; feature < wanted.size(); ++feature) {
    for (const Value value : values_to_confirm(within, feature, inquiry_.schema)) {
      if (!is_untried(feature, value)) continue;
      wanted[feature] = value;
      untried.push_back({feature, ValueSet::between(value, value)});
    }
  }
  // Most of what is left in the end cannot be had without breaking another constraint.
  for (const Condition& condition : untried) {
    if (!given_up_.emplace(id, condition.feature, condition.matching.min()).second) continue;
    within = cause.likeliest();
    within.conditions.push_back(condition);
    auto question = inquiry_.working.solver().find_near(
        Instance(wanted), normalised(within, inquiry_.schema), inquiry_.working.all_but(id));
    if (question && inquiry_.is_new(*question)) return asked.emplace_back(std::move(*question));
  }
  return std::nullopt;
}

std::optional<Instance> Confirmations::next() {
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    if (!cause.presumed || done_.contains(id)) continue;
    if (auto question = question_on(id, cause)) return question;
    done_.insert(id);
  }
  return std::nullopt;
}

}  // namespace querist::constraints
