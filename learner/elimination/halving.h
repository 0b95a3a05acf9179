#pragma once

#include <optional>

#include "querist/learner/elimination/belief.h"
#include "querist/learner/elimination/phrasing.h"

namespace querist::elimination {

/// An instance whose label is about as likely yes as no, for an anchored space. None where nothing
/// in doubt can be asked.
std::optional<Instance> halving_question(const Belief& belief, Phrasing& phrasing);

/// An instance drawn among those still in doubt: uniformly, unless they are very rare.
std::optional<Instance> random_question(const VersionSpace& space, const Asked& asked,
                                        Phrasing& phrasing, Random& random);

}  // namespace querist::elimination
