#pragma once

#include <optional>

#include "querist/learner/horn/evidence.h"

namespace querist::horn {

/// The label that every Horn target which fits the evidence gives to `x`, if they agree.
std::optional<Label> deduced_label(const AttributeSet& x, const Evidence& evidence);

}  // namespace querist::horn
