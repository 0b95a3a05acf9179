#pragma once

#include <cstddef>

#include "querist/learner/elimination/belief.h"

namespace querist::elimination {

/// Decides when offering S as an equivalence query beats a membership question.
///
/// A membership question settles about one bit. A counterexample to S may free half of the
/// features at once, or just one: that is up to the oracle. So S is offered while that has been
/// paying, and again whenever S is likely to be the target.
class Guessing {
 public:
  /// `cost` is that of an equivalence query, in membership questions.
  explicit Guessing(double cost) : cost_(cost) {}

  /// For an anchored space.
  [[nodiscard]] bool pays(const VersionSpace& space, Prior prior) const;
  /// What to offer where equivalence is all there is: S, until counterexamples turn out to widen it
  /// only a little at a time. Then its ranges go halfway to the nearest negatives.
  [[nodiscard]] Conjunction lone_guess(const VersionSpace& space) const;
  /// Takes the doubt_in() the space before and after a counterexample.
  void learn(double doubt_before, double doubt_after);

  /// The bits that it takes to name a level below the ceiling on every axis.
  static double doubt_in(const VersionSpace& space);

 private:
  double cost_;
  std::size_t rich_ = 0;  // Counterexamples that were worth their cost, and those that were not.
  std::size_t poor_ = 0;
};

}  // namespace querist::elimination
