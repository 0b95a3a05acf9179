#pragma once

#include <optional>

#include "querist/learner/elimination/belief.h"
#include "querist/learner/elimination/phrasing.h"

namespace querist::elimination {

/// The best question for an anchored space of at most 32 members, found by listing them: the first
/// of a plan with the fewest questions in the worst case. Where the prior favours some members so
/// much that betting on them saves over a question on average, it is the most even split instead.
/// None where the space is larger, or nothing can be asked.
std::optional<Instance> endgame_question(const Belief& belief, Phrasing& phrasing);

}  // namespace querist::elimination
