#pragma once

#include <optional>
#include <vector>

#include "querist/learner/elimination/asked.h"
#include "querist/logic/concepts/version_space/version_space.h"
#include "querist/logic/random.h"

namespace querist::elimination {

/// Up to `most` instances that may be positive and were not asked about. They keep the values that
/// the positives show, and have random ones on the open features.
std::vector<Instance> possible_positives(const VersionSpace& space, const Asked& asked,
                                         std::size_t most, Random& random);

/// The candidate that is most likely to be positive, where only negatives are known.
std::optional<Instance> likeliest_positive(const std::vector<Instance>& candidates,
                                           const Schema& schema, const Asked& asked,
                                           Random& random);

}  // namespace querist::elimination
