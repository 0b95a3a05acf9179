#pragma once

#include <span>
#include <vector>

#include "querist/learner/constraints/suspect.h"

namespace querist::constraints {

/// The refusals that one constraint is to explain.
struct RefusalsToExplain {
  const KnownCases& cases;
  std::span<const std::size_t> places;
  const HullSides& sides;
  const std::vector<double>& factors;  ///< Those of ScopePrior::suspicion().
  MessageKinds::Kind kind;
};

/// The heaviest relations, each with its guard, that all the refusals break and no positive does.
/// Each weight is the logarithm of a prior chance. None is negligible beside `other_weight`.
std::vector<Suspect> suspects_with_terms(const RefusalsToExplain& refusals, double other_weight);

}  // namespace querist::constraints
