#pragma once

#include <limits>
#include <span>
#include <vector>

#include "querist/learner/constraints/prior.h"
#include "querist/learner/constraints/suspect.h"

namespace querist::constraints {

/// What is believed of the one constraint that covers some refusals and no positive: a version
/// space, with their hull as its specific boundary and the suspects as its general one, weighed by
/// a prior.
class Suspicion {
 public:
  /// `refusals` are places in `cases`, and lie in `hull`. Their message is of `kind`. Relations
  /// that are far lighter than `weight_to_beat` are not looked for.
  Suspicion(Conjunction hull, std::span<const std::size_t> refusals, const KnownCases& cases,
            const ScopePrior& prior, MessageKinds::Kind kind, double weight_to_beat = 0);
  /// For a constraint with a relation that is given whole. It is its own hull, and has no rival.
  Suspicion(const Conjunction& given, const KnownCases& cases);

  /// False where no suspect is left. Then only hull() and log_weight() may be called.
  [[nodiscard]] bool is_possible() const { return !suspects_.empty(); }
  /// The logarithm of the prior chance that a constraint covers the hull and no positive.
  [[nodiscard]] double log_weight() const { return log_weight_; }

  [[nodiscard]] const Conjunction& hull() const { return hull_; }
  /// The heaviest first.
  [[nodiscard]] const std::vector<Suspect>& suspects() const { return suspects_; }
  /// The heaviest suspect, with each value that it more likely covers than not.
  [[nodiscard]] const Conjunction& likeliest() const { return likeliest_; }

  /// The weight of the suspects that have a relation.
  [[nodiscard]] double weight_of_relations() const { return weight_of_relations_; }

  /// For a constraint without a relation that is given whole.
  void take_hull_for_likeliest() { likeliest_ = hull_; }

  /// The chance that the constraint covers `instance`.
  [[nodiscard]] double chance(const Instance& instance) const;
  /// Likewise, if it is one of the suspects and has no further condition.
  [[nodiscard]] double share_that_covers(const Instance& instance) const;
  /// Whether a refusal of `instance` would tell nothing new.
  [[nodiscard]] bool is_sure_of(const Instance& instance) const;
  /// The chance that a condition which makes this exclusion holds of `value`.
  [[nodiscard]] double chance(const Exclusion& exclusion, Value value) const;
  /// The weight of the conditions on `feature` that hold of the hull and not of `value`.
  [[nodiscard]] double risk(std::size_t feature, Value value) const;
  /// The values of `feature` in the hull, or null if it has all.
  [[nodiscard]] const ValueSet* seen(std::size_t feature) const;

 private:
  void weigh(const ScopePrior& prior);
  void keep_the_heaviest();
  [[nodiscard]] double chance(const Suspect& suspect, const Instance& instance) const;
  [[nodiscard]] Conjunction likeliest_of(const Suspect& suspect) const;

  const KnownCases* cases_;
  const Schema* schema_;
  Conjunction hull_;
  std::vector<std::uint32_t> places_;  // For each feature, its place in the hull or one past all.
  std::vector<double> factors_;
  std::vector<Suspect> suspects_;
  Conjunction likeliest_;
  double log_weight_ = -std::numeric_limits<double>::infinity();
  double weight_of_relations_ = 0;
};

}  // namespace querist::constraints
