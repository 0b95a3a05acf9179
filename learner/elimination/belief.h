#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "querist/learner/elimination/settings.h"
#include "querist/logic/concepts/version_space/version_space.h"

namespace querist::elimination {

/// How likely the members of a version space with a positive are. It only steers the questions, so
/// it may be rough: it is exact where no two negatives depart from S in the same feature.
///
/// A prior that is uniform over the number of conditions is the same as giving each feature a
/// condition with one chance, the density, which is itself uniform. For a given density the axes
/// are independent, so every figure here is a product, averaged over a grid of densities.
class Belief {
 public:
  /// Keeps the reference.
  Belief(const VersionSpace& space, Prior prior);

  [[nodiscard]] const VersionSpace& space() const { return space_; }
  [[nodiscard]] const std::vector<std::uint64_t>& ceilings() const { return ceilings_; }

  /// That the target covers an instance with this reach.
  [[nodiscard]] double chance_of_yes(const Reach& reach) const;
  /// The logarithm of the chance that the target is the member with just these levels.
  [[nodiscard]] double log_chance_of(const Reach& member) const;

 private:
  static constexpr std::size_t kDensities = 32;
  using ByDensity = std::array<double, kDensities>;

  void weigh_features(const ByDensity& densities, ByDensity& log_weights);
  void weigh_barriers(ByDensity& log_weights);
  /// The chance that the target's level is at least the step's, were there only the ceilings.
  [[nodiscard]] ByDensity passes(const Step& step) const;

  const VersionSpace& space_;
  std::vector<std::uint64_t> ceilings_;
  ByDensity weights_{};
  std::vector<ByDensity> bounded_;  // For each axis, the chance of a level below the top.
  std::vector<ByDensity> crossed_;  // For each barrier, the chance of reaching it, had it not been.
  std::vector<std::vector<std::pair<std::size_t, std::uint64_t>>> barriers_on_;  // With the level.
};

}  // namespace querist::elimination
