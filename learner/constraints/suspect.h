#pragma once

#include <optional>
#include <vector>

#include "querist/learner/constraints/exclusions.h"
#include "querist/learner/constraints/relations/term.h"

namespace querist::constraints {

/// What a suspect says of a term: its limit lies between the positives and the refusals.
struct TermLimit {
  /// The chance that `instance` breaks the relation.
  [[nodiscard]] double chance(const Instance& instance, const FeatureNumbers& numbers) const {
    const Value measure = term.measure(instance, numbers);
    if (measure <= possible.min || measure > possible.max) return measure > possible.max ? 1 : 0;
    return term.prior().mass({possible.min, measure - 1}) / term.prior().mass(possible);
  }

  NumberTerm term;
  Interval possible;
  Value likeliest = 0;
};

/// A least way to keep every positive out of a constraint. It stands for all the constraints that
/// exclude as much or more.
struct Suspect {
  std::vector<Exclusion> exclusions;
  double weight = 0;  ///< The weights of a Suspicion add up to 1.
  double growth = 0;  ///< Times Suspicion::risk(), the chance that a further condition fails.
  std::optional<TermLimit> limit;  ///< With one, the exclusions are the guard of a relation.
};

}  // namespace querist::constraints
