#pragma once

#include <vector>

#include "querist/learner/constraints/inquiry.h"

namespace querist::constraints {

/// Constraints on the same numbers, which may follow in steps one border that no term fits.
struct Staircase {
  Scope features;                  ///< The numbers that many of the steps have.
  std::vector<std::size_t> steps;  ///< Places among the constraints.
};

/// The most constraints that two numbers have in common. There are none where no relation is looked
/// for.
Staircase longest_staircase(const Constraints& constraints, const FeatureNumbers& numbers);

/// Says when a border has had its share of the questions: one with too many steps to find, or one
/// whose formula keeps changing.
class StaircaseWatch {
 public:
  explicit StaircaseWatch(const Inquiry& inquiry) : inquiry_(inquiry) {}

  /// Call it before each question.
  bool is_given_up();
  /// Whether there was a staircase at the last such call.
  [[nodiscard]] bool is_being_climbed() const { return has_steps_; }

 private:
  const Inquiry& inquiry_;
  std::size_t cases_seen_ = 0;
  std::uint64_t revisions_seen_ = 0;
  std::size_t spent_ = 0;
  bool has_steps_ = false;
};

}  // namespace querist::constraints
