#pragma once

#include <vector>

#include "querist/learner/constraints/cases.h"

namespace querist::constraints {

/// What a suspect says of one feature: it covers the values of the refusals, and not `excluded`.
/// For an ordered feature, `excluded` lies on one side of them.
struct Exclusion {
  std::size_t feature = 0;
  ValueSet excluded;
};

/// How many thresholds keep `seen` on one side and `value` on the other.
double thresholds_between(const ValueSet& seen, Value value);
/// The end of `excluded` that faces `seen`.
Value nearest_to(const ValueSet& seen, const ValueSet& excluded);
/// The prior chance that a condition on an unordered feature has `in` given values, and lacks
/// `out`.
double chance_of_values(const Feature& feature, std::uint64_t in, std::uint64_t out);
/// The prior chance that a condition on `feature` holds of all of `seen`, and of none of
/// `excluded`.
double chance_of_exclusion(const Feature& feature, const ValueSet& seen, const ValueSet& excluded);
/// The prior chance that a condition on `feature` holds of all of `seen`.
double chance_of_inclusion(const Feature& feature, const ValueSet& seen);

/// The sides of a hull, with the positives that lie beyond each.
class HullSides {
 public:
  /// The values of an unordered feature outside the hull, or those of an ordered one on one side.
  struct Side {
    const Condition* seen;
    ValueSet values;
    double suspicion;
  };

  /// `hull` must outlive this. `factors` are those of ScopePrior::suspicion().
  HullSides(const Conjunction& hull, const KnownCases& cases, const std::vector<double>& factors);

  /// The most suspected first.
  [[nodiscard]] const std::vector<Side>& all() const { return sides_; }
  [[nodiscard]] const std::vector<AttributeSet>& positives_beyond() const { return outside_; }
  [[nodiscard]] AttributeSet positives_with(std::size_t feature, const ValueSet& values) const;
  /// What each side of `cover` must exclude to shut out the positives `left`, by features. Each
  /// of those must lie beyond one of the sides, and each side must be needed.
  [[nodiscard]] std::vector<Exclusion> exclusions_for(const std::vector<std::size_t>& cover,
                                                      AttributeSet left) const;

 private:
  [[nodiscard]] ValueSet excluding(const Side& side, const ValueSet& so_far,
                                   std::size_t positive) const;
  [[nodiscard]] std::size_t cheapest_place(const std::vector<std::size_t>& cover,
                                           const std::vector<Exclusion>& exclusions,
                                           std::size_t positive) const;

  const KnownCases& cases_;
  std::vector<Side> sides_;
  std::vector<AttributeSet> outside_;
};

}  // namespace querist::constraints
