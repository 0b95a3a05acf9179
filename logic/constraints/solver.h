#pragma once

#include <optional>
#include <span>

#include "querist/logic/constraints/constraint_sat.h"
#include "querist/logic/constraints/constraints.h"

namespace querist {

/// Finds the instances that constraints allow. Every conjunction is in normal form, and may
/// have relations. A search throws OutOfReach where their arithmetic is too hard.
class ConstraintSolver {
 public:
  /// Names a constraint that holds only in the searches that switch it on.
  using Switch = int;

  explicit ConstraintSolver(const Schema& schema, const Constraints& constraints = {},
                            SatSolver::Checkpoint checkpoint = {});

  void forbid(const Conjunction& never);
  Switch forbid_when_on(const Conjunction& never);
  /// Ends the choice: the constraint holds in every later search, or in none.
  void fix(Switch constraint, bool is_on);

  /// Whether `within` covers an instance that is allowed.
  bool allows(const Conjunction& within, std::span<const Switch> on = {});
  /// Such an instance.
  std::optional<Instance> find(const Conjunction& within = {}, std::span<const Switch> on = {});
  /// Such an instance that keeps many of the known values of `wanted`; not always the most.
  std::optional<Instance> find_near(const Instance& wanted, const Conjunction& within = {},
                                    std::span<const Switch> on = {});

 private:
  std::vector<int> assumptions_for(const Conjunction& within, std::span<const Switch> on);
  [[nodiscard]] Instance model_near(const Instance* wanted) const;

  ConstraintSat sat_;
};

/// An instance that one allows and the other does not, labelled as `truth` labels it, if any.
std::optional<Example> find_difference(const Constraints& truth, const Constraints& guess,
                                       const Schema& schema,
                                       const SatSolver::Checkpoint& checkpoint = {});

}  // namespace querist
