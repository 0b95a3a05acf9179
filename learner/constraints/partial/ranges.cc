#include "querist/learner/constraints/partial/ranges.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "querist/learner/constraints/partial/tuning.h"
#include "querist/logic/constraints/disagreement.h"

namespace querist::partial {
namespace {

bool overlaps(const Conjunction& outer, const Conjunction& inner) {
  return std::ranges::all_of(inner.conditions, [&](const Condition& condition) {
    const ValueSet* values = values_in(outer, condition.feature);
    return values != nullptr && !(*values & condition.matching).empty();
  });
}

/// Cuts the first box that overlaps out of `inner`, and goes on with each piece that is left.
bool add_holders(Conjunction inner, const std::vector<Conjunction>& boxes, std::size_t from,
                 std::set<std::size_t>& places) {
  while (from < boxes.size() && !overlaps(boxes[from], inner)) ++from;
  if (from == boxes.size()) return false;
  places.insert(from);
  for (std::size_t place = 0; place < inner.conditions.size(); ++place) {
    auto& [feature, values] = inner.conditions[place];
    const ValueSet outside = values - *values_in(boxes[from], feature);
    if (outside.empty()) continue;
    if (!add_holders(with_values(inner, place, outside), boxes, from + 1, places)) return false;
    values = values - outside;
  }
  return true;
}

}  // namespace

Conjunction with_values(Conjunction box, std::size_t place, ValueSet values) {
  box.conditions[place].matching = std::move(values);
  return box;
}

const ValueSet* values_in(const Conjunction& box, std::size_t feature) {
  const auto found = std::ranges::lower_bound(box.conditions, feature, {}, &Condition::feature);
  return found != box.conditions.end() && found->feature == feature ? &found->matching : nullptr;
}

bool holds(const Conjunction& outer, const Conjunction& inner) {
  return std::ranges::all_of(inner.conditions, [&](const Condition& condition) {
    const ValueSet* values = values_in(outer, condition.feature);
    return values != nullptr && condition.matching.is_subset_of(*values);
  });
}

std::optional<std::vector<std::size_t>> holders_of(const Conjunction& inner,
                                                   const std::vector<Conjunction>& boxes) {
  std::set<std::size_t> places;
  if (!add_holders(inner, boxes, 0, places)) return std::nullopt;
  return std::vector(places.begin(), places.end());
}

bool forbids_a_point(const Conjunction& never, const Conjunction& box, const Schema& schema) {
  if (!overlaps(box, never)) return false;
  return std::ranges::all_of(never.relations, [&](const Relation& relation) {
    std::vector<Interval> spans(schema.size());
    for (const std::size_t feature : relation.features()) {
      const ValueSet* values = values_in(box, feature);
      if (values == nullptr) return false;
      const ValueSet shared = *values & allowed_values(never, feature, schema);
      spans[feature] = {shared.min(), shared.max()};
    }
    return classify(relation, spans) != Label::kNegative;
  });
}

bool forbids_all(const Conjunction& never, const Conjunction& combination, const Schema& schema) {
  if (subsumes(never, combination)) return true;
  if (never.relations.empty() || !subsumes({never.conditions}, combination)) return false;
  std::vector<Interval> spans;
  for (std::size_t feature = 0; feature < schema.size(); ++feature) {
    const ValueSet values = allowed_values(combination, feature, schema);
    spans.push_back({values.min(), values.max()});
  }
  return std::ranges::all_of(never.relations, [&](const Relation& relation) {
    return classify(relation, spans) == Label::kPositive;
  });
}

Value last_value_that(Value from, Value end, const std::function<bool(Value)>& passes) {
  while (from != end) {
    const Value middle = std::midpoint(end, from);  // Rounds towards `end`.
    if (passes(middle)) {
      from = middle;
    } else {
      end = middle + (from < middle ? -1 : 1);
    }
  }
  return from;
}

Possibilities::Possibilities(const Schema& schema, const Constraints& constraints,
                             SatSolver::Checkpoint checkpoint)
    : schema_(schema),
      solver_(schema, constraints, std::move(checkpoint)),
      constraints_(constraints) {}

void Possibilities::forbid(const Conjunction& never) {
  solver_.forbid(never);
  std::vector<Conjunction>& forbidden = constraints_.forbidden;
  std::erase_if(forbidden, [&](const Conjunction& each) { return subsumes(never, each); });
  forbidden.push_back(never);
}

bool Possibilities::allows(const Conjunction& combination) {
  const auto covers_it = [&](const Conjunction& never) { return subsumes(never, combination); };
  if (combination.empty || std::ranges::any_of(constraints_.forbidden, covers_it)) return false;
  for (const Instance& model : models_) {
    if (!combination.relations.empty()) break;
    std::vector<Value> values = model.values();
    for (const auto& [feature, allowed] : combination.conditions) values[feature] = allowed.min();
    if (classify(constraints_, Instance(std::move(values))) == Label::kPositive) return true;
  }
  const std::optional<Instance> found = solver_.find(normalised(combination, schema_));
  if (found) models_.push_front(*found);
  if (models_.size() > kModelsKept) models_.pop_back();
  return found.has_value();
}

std::vector<Value> Possibilities::telling_values(const Condition& condition) const {
  const auto& [feature, values] = condition;
  if (values.count() == 1) return {values.min()};
  std::set<Value> starts;
  bool is_related = false;
  const auto add_borders = [&](const ValueSet& some) {
    for (const auto& [min, max] : some.intervals()) starts.insert({min, max + 1});
  };
  add_borders(values);
  for (const Conjunction& never : constraints_.forbidden) {
    if (const ValueSet* refused = values_in(never, feature)) add_borders(*refused);
    for (const Relation& relation : never.relations) {
      is_related = is_related || std::ranges::count(relation.features(), feature) > 0;
    }
  }
  if (is_related && !schema_[feature].is_ordered()) return values.values();
  std::vector<Value> telling;
  for (const Value start : starts) {
    if (is_related && values.contains(start - 1)) telling.push_back(start - 1);
    if (values.contains(start)) telling.push_back(start);
  }
  return telling;
}

bool Possibilities::complete_as_impossible(Conjunction& point,
                                           const std::vector<std::vector<Value>>& values) {
  const auto open = std::ranges::find_if(
      point.conditions, [](const Condition& each) { return each.matching.empty(); });
  if (open == point.conditions.end()) return !allows(point);
  for (const Value value : values[static_cast<std::size_t>(open - point.conditions.begin())]) {
    open->matching = ValueSet::between(value, value);
    if (complete_as_impossible(point, values)) return true;
  }
  open->matching = {};
  return false;
}

std::optional<Conjunction> Possibilities::impossible_point(const Conjunction& box) {
  if (has_single_values(box)) return allows(box) ? std::nullopt : std::optional(box);
  Conjunction point;
  std::vector<std::vector<Value>> values;
  for (const Condition& condition : box.conditions) {
    point.conditions.push_back({condition.feature, {}});
    values.push_back(telling_values(condition));
  }
  return complete_as_impossible(point, values) ? std::optional(point) : std::nullopt;
}

}  // namespace querist::partial
