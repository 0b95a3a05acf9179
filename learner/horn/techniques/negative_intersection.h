#pragma once

#include <span>

#include "querist/learner/horn/evidence.h"
#include "querist/logic/horn/horn.h"

namespace querist::horn {

/// Those of `found` that the negative `x` may well be another draw for, the likeliest first.
HornTheory likely_same_rule(const HornTheory& found, const AttributeSet& x);

/// `rules`, each cut down to the conclusions that the negatives which break it lack; one that no
/// negative breaks is void. They reject all of `insisted` that `rules` reject.
HornTheory with_likeliest_conclusions(const HornTheory& rules, const Evidence& evidence,
                                      std::span<const AttributeSet> insisted);

}  // namespace querist::horn
