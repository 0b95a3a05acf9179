#pragma once

#include "querist/logic/horn/horn.h"

namespace querist::horn {

/// Those of `found` that the negative `x` may well be another draw for, the likeliest first.
HornTheory likely_same_rule(const HornTheory& found, const AttributeSet& x);

}  // namespace querist::horn
