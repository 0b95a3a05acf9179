#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "querist/logic/constraints/repair.h"
#include "querist/logic/constraints/solver.h"

namespace querist {

/// What constraints say of one instance, whose values may be unknown.
struct Assessment {
  /// Unknown where it hangs on the unknown values.
  [[nodiscard]] Label label() const {
    return is_valid && completion && !is_valid_anyhow ? Label::kUnknown : label_of(is_valid);
  }

  bool is_valid = false;  ///< Its unknown values can be filled in so that it breaks nothing.
  /// The places of the constraints that it breaks. If it is invalid and breaks none by its known
  /// values, then those of a few that leave no way to fill in the others.
  std::vector<std::size_t> broken;
  bool are_broken_only_together = false;
  Repairs repairs;

  /// The rest is for a valid instance with unknown values.
  std::optional<Instance> completion;
  Conjunction forced;  ///< On the unknown features: the values that are left to them.
  bool is_valid_anyhow = false;
};

/// The constraints and the schema must outlive it.
class Assessor {
 public:
  Assessor(const Constraints& constraints, const Schema& schema, std::size_t most_repairs)
      : constraints_(constraints), schema_(schema), most_repairs_(most_repairs) {}

  Assessment assess(const Instance& instance);

 private:
  [[nodiscard]] bool can_break(const Conjunction& known) const;

  const Constraints& constraints_;
  const Schema& schema_;
  std::size_t most_repairs_;
  std::optional<ConstraintSolver> solver_;
};

}  // namespace querist
