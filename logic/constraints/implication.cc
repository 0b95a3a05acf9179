#include "querist/logic/constraints/implication.h"

#include <algorithm>
#include <optional>
#include <span>
#include <unordered_set>
#include <utility>

#include "querist/logic/constraints/solver.h"
#include "querist/logic/horn/closure_index.h"

namespace querist {
namespace {

/// Over Boolean features: those that `never` has on are the premise, and the others the conclusion.
Rule sides_of(const Conjunction& never, std::size_t features) {
  Rule rule{AttributeSet(features), AttributeSet(features)};
  for (const auto& [feature, allowed] : never.conditions) {
    (allowed.contains(1) ? rule.premise : rule.conclusion).insert(feature);
  }
  rule.impossible = rule.conclusion.empty();
  return rule;
}

/// A closure costs what it touches, where a solver's model costs the whole theory.
std::optional<ClosureIndex> index_if_horn(const Constraints& constraints, const Schema& schema) {
  if (!is_boolean(schema) || has_relations(constraints)) return std::nullopt;
  ClosureIndex index(schema.size());
  for (const Conjunction& never : constraints.forbidden) {
    if (never.empty) continue;
    Rule rule = sides_of(never, schema.size());
    if (rule.conclusion.count() > 1) return std::nullopt;
    index.add(std::move(rule));
  }
  return index;
}

/// Adds to `needed` as few of `doubtful` as keep `given` forbidden (QuickXplain: Junker, 2004).
void keep_needed(ConstraintSolver& solver, const Conjunction& given,
                 std::span<const ConstraintSolver::Switch> doubtful,
                 std::vector<ConstraintSolver::Switch> on,
                 std::vector<ConstraintSolver::Switch>& needed) {
  if (doubtful.empty() || !solver.allows(given, on)) return;
  if (doubtful.size() == 1) {
    needed.push_back(doubtful.front());
    return;
  }
  const auto first = doubtful.first(doubtful.size() / 2);
  const auto before = static_cast<std::ptrdiff_t>(needed.size());
  std::vector<ConstraintSolver::Switch> with_first = on;
  with_first.insert(with_first.end(), first.begin(), first.end());
  keep_needed(solver, given, doubtful.subspan(first.size()), std::move(with_first), needed);
  on.insert(on.end(), needed.begin() + before, needed.end());
  keep_needed(solver, given, first, std::move(on), needed);
}

}  // namespace

std::vector<std::size_t> not_implied(const Constraints& constraints, const Constraints& others,
                                     const Schema& schema) {
  const auto hash = [](const Conjunction* each) { return hash_of(*each); };
  const auto same = [](const Conjunction* a, const Conjunction* b) { return *a == *b; };
  std::unordered_set<const Conjunction*, decltype(hash), decltype(same)> stated(
      others.forbidden.size());
  for (const Conjunction& never : others.forbidden) stated.insert(&never);
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < constraints.forbidden.size(); ++i) {
    const Conjunction& never = constraints.forbidden[i];
    if (!never.empty && !stated.contains(&never)) places.push_back(i);
  }
  if (places.empty()) return places;
  if (const auto rules = index_if_horn(others, schema); rules && !has_relations(constraints)) {
    std::erase_if(places, [&](std::size_t i) {
      const Rule rule = sides_of(constraints.forbidden[i], schema.size());
      const auto least = rules->close(rule.premise);
      return !least || least->intersects(rule.conclusion);
    });
    return places;
  }
  ConstraintSolver solver(schema, others);
  std::erase_if(places, [&](std::size_t i) { return !solver.allows(constraints.forbidden[i]); });
  return places;
}

std::vector<std::size_t> constraints_against(const Conjunction& given,
                                             const Constraints& constraints, const Schema& schema,
                                             const SatSolver::Checkpoint& checkpoint) {
  ConstraintSolver solver(schema, {}, checkpoint);
  std::vector<ConstraintSolver::Switch> switches;
  switches.reserve(constraints.forbidden.size());
  for (const Conjunction& never : constraints.forbidden) {
    switches.push_back(solver.forbid_when_on(never));
  }
  std::vector<ConstraintSolver::Switch> needed;
  keep_needed(solver, given, switches, {}, needed);
  std::vector<std::size_t> places;
  places.reserve(needed.size());
  for (const ConstraintSolver::Switch each : needed) {
    places.push_back(
        static_cast<std::size_t>(std::ranges::lower_bound(switches, each) - switches.begin()));
  }
  std::ranges::sort(places);
  return places;
}

}  // namespace querist
