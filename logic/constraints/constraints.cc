#include "querist/logic/constraints/constraints.h"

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

}  // namespace querist
