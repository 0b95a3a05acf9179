// Two-level minimisation as in Espresso (Brayton et al., 1984): expand each constraint to a prime
// one, then drop the redundant ones. The list that is left is minimal, and not always the shortest.
#include "querist/logic/constraints/simplify.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "querist/logic/constraints/cells.h"
#include "querist/logic/constraints/out_of_reach.h"
#include "querist/logic/constraints/solver.h"

namespace querist {
namespace {

/// What cannot be settled stays as it was.
bool may_allow(ConstraintSolver& solver, const Conjunction& within,
               std::span<const ConstraintSolver::Switch> on = {}) {
  try {
    return solver.allows(within, on);
  } catch (const OutOfReach&) {
    return true;
  }
}

void drop_needless_conditions(Conjunction& never, ConstraintSolver& solver) {
  for (std::size_t i = never.conditions.size(); i-- > 0;) {
    Conjunction shorter = never;
    shorter.conditions.erase(shorter.conditions.begin() + static_cast<std::ptrdiff_t>(i));
    if (!may_allow(solver, shorter)) never = std::move(shorter);
  }
}

/// A range of an ordered feature stays one range.
void add_values(Conjunction& never, const Schema& schema, const Cells& cells,
                ConstraintSolver& solver) {
  for (std::size_t i = 0; i < never.conditions.size(); ++i) {
    auto& [feature, values] = never.conditions[i];
    Conjunction slice = never;
    const auto add = [&](const Interval& cell) {
      const ValueSet more = slice.conditions[i].matching = ValueSet::between(cell.min, cell.max);
      const bool is_forbidden = values.contains(cell.min) || !may_allow(solver, slice);
      if (is_forbidden) never.conditions[i].matching = never.conditions[i].matching | more;
      return is_forbidden || !schema[never.conditions[i].feature].is_ordered();
    };
    const auto start =
        cells[feature].begin() + static_cast<std::ptrdiff_t>(cell_of(cells[feature], values.min()));
    std::ignore = std::all_of(start, cells[feature].end(), add);
    std::ignore = std::all_of(std::make_reverse_iterator(start), cells[feature].rend(), add);
  }
}

double share_covered(const Conjunction& never, const Schema& schema) {
  double share = 1;
  for (const auto& [feature, values] : never.conditions) {
    share *=
        static_cast<double>(values.count()) / static_cast<double>(schema[feature].value_count());
  }
  return share;
}

/// The first to go have no relation, then are long, then were widened most, so that a reason stays
/// with its own constraint.
std::vector<Constraint> irredundant(std::vector<Constraint> constraints,
                                    const std::vector<double>& former_shares, const Schema& schema,
                                    const SatSolver::Checkpoint& checkpoint) {
  std::vector<std::size_t> order(constraints.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    const Constraint& constraint = constraints[i];
    return std::tuple(constraint.never.relations.empty(), constraint.never.conditions.size(),
                      -former_shares[i], constraint.reason.empty());
  });
  ConstraintSolver solver(schema, {}, checkpoint);
  std::vector<ConstraintSolver::Switch> others;
  for (const std::size_t i : order) others.push_back(solver.forbid_when_on(constraints[i].never));
  std::ranges::reverse(order);
  for (const std::size_t i : order) {
    const ConstraintSolver::Switch own = others.back();
    others.pop_back();
    const bool is_needed = may_allow(solver, constraints[i].never, others);
    solver.fix(own, is_needed);
    if (!is_needed) constraints[i].never = Conjunction::nothing();
  }
  std::erase_if(constraints, [](const Constraint& each) { return each.never.empty; });
  return constraints;
}

}  // namespace

std::vector<Constraint> simplified(std::vector<Constraint> constraints, const Schema& schema,
                                   const SatSolver::Checkpoint& checkpoint) {
  std::erase_if(constraints, [](const Constraint& each) { return each.never.empty; });
  const Constraints all = forbidden_by(constraints);
  const Cells cells = cells_between_borders(schema, all);
  ConstraintSolver solver(schema, all, checkpoint);
  ConstraintSolver certain(schema, {}, checkpoint);
  std::vector<double> former_shares;
  for (Constraint& constraint : constraints) {
    if (constraint.certain) certain.forbid(constraint.never);
    former_shares.push_back(share_covered(constraint.never, schema));
    drop_needless_conditions(constraint.never, solver);
    add_values(constraint.never, schema, cells, solver);
  }
  constraints = irredundant(std::move(constraints), former_shares, schema, checkpoint);
  for (Constraint& constraint : constraints)
    constraint.certain = !may_allow(certain, constraint.never);
  return constraints;
}

}  // namespace querist
