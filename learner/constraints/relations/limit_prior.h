#pragma once

#include "querist/logic/value_set.h"

namespace querist::constraints {

/// How likely each number is as the c of `left <= right + c`, or as a factor. Authors write 1024 or
/// 1000 and seldom 1017, so such a limit costs a few questions and not a binary search.
struct LimitPrior {
  /// Not scaled to add up to 1. It is 0 for an empty interval.
  [[nodiscard]] double mass(const Interval& limits) const;
  /// The most natural of `limits`, or if none is natural, the middle one.
  [[nodiscard]] Value likeliest(const Interval& limits) const;

  bool is_offset = false;  ///< Both sides vary, so 0 and -1 are by far the likeliest.
};

}  // namespace querist::constraints
