#pragma once

#include <optional>

#include "querist/learner/constraints/inquiry.h"

namespace querist::constraints {

/// For a cause that is a relation: a new instance on which its limit is still in doubt, as close to
/// the likeliest limit as many draws come. No other constraint forbids it.
std::optional<Instance> nearest_to_the_limit(Inquiry& inquiry, Causes::Id id);

/// Likewise, but from a few draws, and whether or not the limit is in doubt there. Such cases lie
/// all along the border, and test the formula itself.
std::optional<Instance> somewhere_near_the_limit(Inquiry& inquiry, Causes::Id id);

}  // namespace querist::constraints
