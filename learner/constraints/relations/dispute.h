#pragma once

#include <optional>

#include "querist/learner/constraints/inquiry.h"

namespace querist::constraints {

/// A new instance on which the suspects of a cause disagree most, and that no other constraint
/// forbids. Nothing if the search finds none whose rarer answer has the weight `least_doubt`.
std::optional<Instance> most_disputed(Inquiry& inquiry, Causes::Id id, double least_doubt);

}  // namespace querist::constraints
