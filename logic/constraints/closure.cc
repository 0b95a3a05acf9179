#include "querist/logic/constraints/closure.h"

#include <utility>
#include <vector>

#include "querist/logic/constraints/cells.h"
#include "querist/logic/constraints/solver.h"

namespace querist {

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
