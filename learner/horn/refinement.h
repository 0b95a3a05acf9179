#pragma once

#include <functional>
#include <optional>

#include "querist/learner/horn/evidence.h"

namespace querist::horn {

/// The step that makes the Horn algorithm polynomial. Finds the first rule whose premise, cut down
/// to what it shares with the negative `x`, gets smaller and is still negative.
std::optional<std::size_t> find_refinable(const HornTheory& rules, const AttributeSet& x,
                                          const Evidence& evidence,
                                          const std::function<Label(const AttributeSet&)>& ask);

}  // namespace querist::horn
