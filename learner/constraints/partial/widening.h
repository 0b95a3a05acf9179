#pragma once

#include <optional>

#include "querist/learner/constraints/partial/narrowing.h"
#include "querist/learner/constraints/partial/tuning.h"

namespace querist::partial {

/// Finds the whole constraint behind a short refusal of one point, and leaves it in `known`: as
/// forbidden, or where the oracle cannot tell, as avoided. Returns a constraint that got a "no"
/// wherever it was tried, but that the oracle could not confirm as a whole.
std::optional<Conjunction> widen(const Refusal& refusal, KnownCombinations& known,
                                 const QuestionStyle& style);

}  // namespace querist::partial
