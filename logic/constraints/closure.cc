#include "querist/logic/constraints/closure.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "querist/logic/constraints/cells.h"
#include "querist/logic/constraints/counting.h"
#include "querist/logic/constraints/out_of_reach.h"

namespace querist {
namespace {

/// Intervals of values that the constraints treat alike do not exist here, so this counts.
Conjunction closure_under_relations(const Constraints& constraints, const Schema& schema,
                                    ConstraintSolver& solver) {
  constexpr std::uint64_t kMostSteps = 10'000'000;
  std::vector<ValueSet> left;
  try {
    SearchBudget budget(kMostSteps);
    const auto valid = ValidInstances::of(constraints, schema, budget);
    if (valid) left = valid->occurring_values();
  } catch (const OutOfReach&) {
    left.clear();
  }
  Conjunction closure;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    closure.conditions.push_back({i, left.empty() ? reach_of(i, schema, solver) : left[i]});
  }
  return normalised(closure, schema);
}

}  // namespace

ValueSet reach_of(std::size_t feature, const Schema& schema, ConstraintSolver& solver) {
  const Feature& own = schema[feature];
  const auto allows = [&](Value a, Value b) {
    return solver.allows(
        normalised({{{feature, ValueSet::between(std::min(a, b), std::max(a, b))}}}, schema));
  };
  Value first = own.kind == FeatureKind::kOrdinal ? own.min : own.first_number();
  std::vector<Interval> reach;
  for (Value name = own.min; name < first; ++name) {
    if (allows(name, name)) reach.push_back({name, name});
  }
  const auto nearest = [&](Value end, Value allowed) {
    if (allows(end, end)) return end;
    for (Value barred = end; std::abs(allowed - barred) > 1;) {
      const Value middle = std::midpoint(barred, allowed);
      (allows(end, middle) ? allowed : barred) = middle;
    }
    return allowed;
  };
  if (first <= own.max && allows(first, own.max)) {
    first = nearest(first, own.max);
    reach.push_back({first, nearest(own.max, first)});
  }
  return ValueSet::merging(std::move(reach));
}

Conjunction closure_of(const Conjunction& given, const Constraints& constraints,
                       const Schema& schema, const SatSolver::Checkpoint& checkpoint) {
  if (given.empty) return given;
  Constraints all = constraints;
  for (const auto& [feature, allowed] : given.conditions) {
    all.forbidden.push_back({{{feature, ValueSet::all_of(schema[feature]) - allowed}}});
  }
  const Cells cells = cells_between_borders(schema, all);
  ConstraintSolver solver(schema, all, checkpoint);
  if (!solver.allows({})) return Conjunction::nothing();
  if (has_relations(all)) return closure_under_relations(all, schema, solver);
  std::vector<ValueSet> unseen;
  for (const Feature& feature : schema) unseen.push_back(ValueSet::all_of(feature));
  // Each search asks for one value that no instance has had yet, and prefers many more.
  const auto wanted = [&] {
    std::vector<Value> values;
    values.reserve(unseen.size());
    for (const ValueSet& left : unseen) values.push_back(left.empty() ? kUnknownValue : left.min());
    return Instance(std::move(values));
  };
  Conjunction closure;
  for (std::size_t feature = 0; feature < schema.size(); ++feature) {
    while (!unseen[feature].empty()) {
      if (checkpoint) checkpoint();
      const Conjunction novel = normalised({{{feature, unseen[feature]}}}, schema);
      const auto found = solver.allows(novel) ? solver.find_near(wanted(), novel) : std::nullopt;
      if (!found) {
        solver.forbid(novel);
        break;
      }
      for (std::size_t i = feature; i < schema.size(); ++i) {
        if (!unseen[i].contains((*found)[i])) continue;
        const Interval& cell = cells[i][cell_of(cells[i], (*found)[i])];
        unseen[i] = unseen[i] - ValueSet::between(cell.min, cell.max);
      }
    }
    closure.conditions.push_back({feature, ValueSet::all_of(schema[feature]) - unseen[feature]});
  }
  return normalised(closure, schema);
}

}  // namespace querist
