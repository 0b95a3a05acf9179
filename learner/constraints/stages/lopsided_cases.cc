#include "querist/learner/constraints/stages/lopsided_cases.h"

#include <map>

namespace querist::constraints {
namespace {

Instance with_every_flag_on(const Schema& schema) {
  std::vector<Value> values;
  for (const Feature& feature : schema)
    values.push_back(feature.kind == FeatureKind::kBoolean ? 1 : feature.min);
  return Instance(std::move(values));
}

/// `otherwise`, but a feature that `constraints` name has the value that most of them forbid.
Instance most_forbidden(const Constraints& constraints, const Instance& otherwise,
                        const Schema& schema) {
  std::vector<std::vector<const ValueSet*>> conditions(schema.size());
  for (const Conjunction& never : constraints.forbidden) {
    for (const Condition& each : never.conditions)
      conditions[each.feature].push_back(&each.matching);
  }
  const Cells cells = cells_between_borders(schema, constraints);
  std::vector<Value> values = otherwise.values();
  for (std::size_t feature = 0; feature < schema.size(); ++feature) {
    const auto bans_on = [&](Value value) {
      return std::ranges::count_if(conditions[feature],
                                   [&](const ValueSet* set) { return set->contains(value); });
    };
    for (const Interval& cell : cells[feature]) {
      if (bans_on(cell.min) > bans_on(values[feature]))
        values[feature] = std::clamp(otherwise[feature], cell.min, cell.max);
    }
  }
  return Instance(std::move(values));
}

}  // namespace

Instance extreme_instance(const Schema& schema, bool is_last) {
  std::vector<Value> values;
  for (const Feature& feature : schema) values.push_back(is_last ? feature.max : feature.min);
  return Instance(std::move(values));
}

void LopsidedCases::list_unused_parents() {
  std::map<Condition, std::vector<Condition>> children;
  for (const Conjunction& never : inquiry_.working.constraints().forbidden) {
    if (never.conditions.size() != 2) continue;
    children[never.conditions.front()].push_back(never.conditions.back());
    children[never.conditions.back()].push_back(never.conditions.front());
  }
  for (auto& [parent_is_off, conditions] : children) {
    if (conditions.size() < 3) continue;  // Covering finds a shorter constraint.
    conditions.push_back(parent_is_off);
    for (auto& [feature, values] : conditions)
      values = ValueSet::all_of(inquiry_.schema[feature]) - values;
    Conjunction unused = normalised({conditions}, inquiry_.schema);
    const auto has_it = [&](const Instance& each) { return covers(unused, each); };
    if (std::ranges::none_of(inquiry_.cases.positives, has_it))
      wanted_.emplace_back(inquiry_.any_positive(), std::move(unused));
  }
}

void LopsidedCases::start() {
  const Schema& schema = inquiry_.schema;
  const Constraints& constraints = inquiry_.working.constraints();
  const auto want = [&](Instance near) { wanted_.emplace_back(std::move(near), Conjunction()); };
  wanted_.clear();
  list_unused_parents();
  if (!constraints.forbidden.empty()) {
    Random random(0);  // The same in each round, so that only a change makes a new question.
    want(with_every_flag_on(schema));
    want(most_forbidden(constraints, random_instance(schema, random), schema));
    for (const bool is_last : {true, false})
      want(most_forbidden(constraints, extreme_instance(schema, is_last), schema));
  }
  for (const bool is_last : {true, false}) want(extreme_instance(schema, is_last));
}

std::optional<Instance> LopsidedCases::next() {
  while (!wanted_.empty()) {
    const auto [near, within] = std::move(wanted_.back());
    wanted_.pop_back();
    const AllowedRows allowed = inquiry_.working.allowed();
    if (!allowed.solver.allows(within, allowed.on)) continue;
    // A new solver has no history, and so gives the same instance each time.
    auto question = ConstraintSolver(inquiry_.schema, inquiry_.working.constraints(),
                                     inquiry_.context.checkpoint)
                        .find_near(near, within);
    if (question && inquiry_.is_new(*question)) return question;
  }
  return std::nullopt;
}

}  // namespace querist::constraints
