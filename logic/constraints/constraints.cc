#include "querist/logic/constraints/constraints.h"

#include <algorithm>

namespace querist {

Label classify(const Constraints& constraints, const Instance& instance) {
  Label label = Label::kPositive;
  for (const Conjunction& never : constraints.forbidden) {
    const Label covered = classify(never, instance);
    if (covered == Label::kPositive) return Label::kNegative;
    if (covered == Label::kUnknown) label = Label::kUnknown;
  }
  return label;
}

Constraints forbidden_by(const std::vector<Constraint>& constraints) {
  Constraints bare;
  for (const Constraint& constraint : constraints) bare.forbidden.push_back(constraint.never);
  return bare;
}

Conjunction breach_of(const Relation& required, Conjunction when) {
  const Relation broken = required.negated();
  const auto place = std::ranges::lower_bound(when.relations, broken);
  const bool is_there = place != when.relations.end() && *place == broken;
  if (!when.empty && !is_there) when.relations.insert(place, broken);
  return when;
}

bool has_relations(const Constraints& constraints) {
  return std::ranges::any_of(constraints.forbidden,
                             [](const Conjunction& never) { return !never.relations.empty(); });
}

bool has_relations(const std::vector<Constraint>& constraints) {
  return std::ranges::any_of(constraints,
                             [](const Constraint& each) { return !each.never.relations.empty(); });
}

}  // namespace querist
