#pragma once

#include <optional>
#include <vector>

#include "querist/learner/constraints/inquiry.h"

namespace querist::constraints {

/// A value that a relation may treat specially: an end of the range, a round number, one that is
/// equal or next to another number of `instance`, or a multiple or divisor of one; or just any.
Value telling_value(Inquiry& inquiry, const Instance& instance, std::size_t feature);

/// Whether one step of an ordered feature takes `instance` into or out of `never`. Where that has a
/// relation, only its features count.
bool is_beside_border(const Conjunction& never, const Instance& instance, const Schema& schema);

/// Moves an instance one feature at a time. It needs no solver, and takes relations as they come.
class BorderWalk {
 public:
  /// It keeps out of all the working constraints but those that `is_own` picks.
  BorderWalk(Inquiry& inquiry, const std::function<bool(Causes::Id, const Cause&)>& is_own);

  /// How many of the constraints to keep out of cover `instance`.
  [[nodiscard]] std::size_t trespasses(const Instance& instance) const;
  /// Whether it keeps out of those, and lies in one of its own constraints if it has any.
  [[nodiscard]] bool fits(const Instance& instance) const;
  /// Likewise, for one that did before `feature` changed.
  [[nodiscard]] bool fits_after_change(const Instance& instance, std::size_t feature) const;
  /// A random refusal that fits, or a positive if it has no constraint of its own.
  std::optional<Instance> start();
  /// `instance`, taken out of the other constraints by a few changes to features outside `kept`.
  std::optional<Instance> repaired(Instance instance, const Scope& kept);
  /// Gives each feature a new value where that fits: a telling one with the given chance.
  Instance scattered(Instance instance, double telling_share);
  /// The last instance that fits on a way along `feature`, if some way leads to one that does not.
  std::optional<Instance> at_a_border(const Instance& instance, std::size_t feature);

 private:
  [[nodiscard]] bool is_inside(const Instance& instance) const;

  Inquiry& inquiry_;
  std::vector<const Conjunction*> own_;
  std::vector<const Conjunction*> others_;
  std::vector<std::vector<const Conjunction*>> others_on_;
};

}  // namespace querist::constraints
