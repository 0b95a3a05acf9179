#pragma once

#include <optional>
#include <vector>

#include "querist/bench/targets/known_target.h"
#include "querist/logic/random.h"

namespace querist {

/// A positive of `target`, if it has any. For a conjunction all are equally likely; for rules it
/// is the closure of a random number of random attributes; for constraints, one near a random
/// instance.
std::optional<Instance> draw_positive(const KnownTarget& target, Random& random);

/// Instances on which to measure a hypothesis: as many positives as negatives, each negative a
/// positive with as few values changed as it took. Under uniform draws nearly every instance is
/// negative, and "nothing is allowed" would look perfect. For a labelled table they are rows.
class TestSet {
 public:
  TestSet(const KnownTarget& target, std::uint64_t seed);

  /// The share that `hypothesis` labels wrongly.
  [[nodiscard]] double error_of(const Constraints& hypothesis) const;

 private:
  std::vector<Example> examples_;
};

}  // namespace querist
