#include "querist/learner/constraints/stages/leanings.h"

#include "querist/learner/constraints/tuning.h"

namespace querist {
namespace {

Instance with_every_flag_on(const Schema& schema) {
  std::vector<Value> values;
  for (const Feature& feature : schema)
    values.push_back(feature.kind == FeatureKind::kBoolean ? 1 : feature.min);
  return Instance(std::move(values));
}

}  // namespace

Instance extreme_instance(const Schema& schema, bool is_last) {
  std::vector<Value> values;
  for (const Feature& feature : schema) values.push_back(is_last ? feature.max : feature.min);
  return Instance(std::move(values));
}

Instance leaning_instance(const Constraints& constraints, const Instance& otherwise,
                          const Schema& schema, bool to_most_covered) {
  std::vector<std::vector<const ValueSet*>> conditions(schema.size());
  for (const Conjunction& never : constraints.forbidden) {
    for (const Condition& each : never.conditions)
      conditions[each.feature].push_back(&each.allowed);
  }
  const Cells cells = cells_between_borders(schema, constraints);
  std::vector<Value> values = otherwise.values();
  for (std::size_t feature = 0; feature < schema.size(); ++feature) {
    const auto lean_of = [&](Value value) {
      const auto count = std::ranges::count_if(
          conditions[feature], [&](const ValueSet* set) { return set->contains(value); });
      return to_most_covered ? count : -count;
    };
    for (const Interval& cell : cells[feature]) {
      if (lean_of(cell.min) > lean_of(values[feature]))
        values[feature] = std::clamp(otherwise[feature], cell.min, cell.max);
    }
  }
  return Instance(std::move(values));
}

void Leanings::start() { tried_ = 0; }

std::optional<Instance> Leanings::next() {
  const Schema& schema = inquiry_.schema;
  const AllowedRows allowed = inquiry_.working.allowed();
  const std::size_t most =
      allowed.constraints.forbidden.empty() ? 2 : constraint_tuning::kLeaningQuestions;
  while (tried_ < most) {
    // The same in each round, so that only a changed constraint makes a new question.
    Random random(tried_);
    Instance wanted =
        tried_ < 4 ? extreme_instance(schema, tried_ % 2 == 1) : random_instance(schema, random);
    if (tried_ >= 2) wanted = leaning_instance(allowed.constraints, wanted, schema, true);
    if (++tried_ == constraint_tuning::kLeaningQuestions) wanted = with_every_flag_on(schema);
    auto question = ConstraintSolver(schema, allowed.constraints, inquiry_.context.checkpoint)
                        .find_near(wanted);
    if (question && inquiry_.is_new(*question)) return question;
  }
  return std::nullopt;
}

}  // namespace querist
