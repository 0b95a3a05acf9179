#pragma once

#include <limits>
#include <vector>

#include "querist/learner/constraints/cases.h"
#include "querist/learner/constraints/prior.h"

namespace querist {

/// What a suspect says of one feature: it covers the values of the refusals, and not `excluded`.
/// For an ordered feature, `excluded` lies on one side of them.
struct Exclusion {
  std::size_t feature = 0;
  ValueSet excluded;
};

/// A least way to keep every positive out of a constraint. It stands for all the constraints that
/// exclude as much or more.
struct Suspect {
  std::vector<Exclusion> exclusions;
  double weight = 0;  ///< The weights of a Suspicion add up to 1.
  double growth = 0;  ///< Times Suspicion::risk(), the chance that a further condition fails.
};

/// What is believed of the one constraint that covers `hull` and no positive: a version space, with
/// `hull` as its specific boundary and the suspects as its general one, weighed by a prior.
class Suspicion {
 public:
  Suspicion(Conjunction hull, const KnownCases& cases, const ScopePrior& prior,
            const std::vector<std::size_t>& named);

  /// False where `hull` covers a positive. Then only hull() and log_weight() may be called.
  [[nodiscard]] bool is_possible() const { return !suspects_.empty(); }
  /// The logarithm of the prior chance that a constraint covers the hull and no positive.
  [[nodiscard]] double log_weight() const { return log_weight_; }

  [[nodiscard]] const Conjunction& hull() const { return hull_; }
  /// The heaviest first.
  [[nodiscard]] const std::vector<Suspect>& suspects() const { return suspects_; }
  /// The heaviest suspect, with each value that it more likely covers than not.
  [[nodiscard]] const Conjunction& likeliest() const { return likeliest_; }

  /// For a constraint that is given whole.
  void take_hull_for_likeliest() { likeliest_ = hull_; }

  /// The chance that the constraint covers `instance`.
  [[nodiscard]] double chance(const Instance& instance) const;
  /// The chance that a condition which makes this exclusion holds of `value`.
  [[nodiscard]] double chance(const Exclusion& exclusion, Value value) const;
  /// The weight of the conditions on `feature` that hold of the hull and not of `value`.
  [[nodiscard]] double risk(std::size_t feature, Value value) const;
  /// The values of `feature` in the hull, or null if it has all.
  [[nodiscard]] const ValueSet* seen(std::size_t feature) const;

 private:
  void weigh(const ScopePrior& prior);
  [[nodiscard]] Conjunction likeliest_of(const Suspect& suspect) const;

  const Schema* schema_;
  Conjunction hull_;
  std::vector<double> factors_;
  std::vector<Suspect> suspects_;
  Conjunction likeliest_;
  double log_weight_ = -std::numeric_limits<double>::infinity();
};

}  // namespace querist
