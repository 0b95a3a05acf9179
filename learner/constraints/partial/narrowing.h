#pragma once

#include "querist/learner/constraints/partial/knowledge.h"
#include "querist/learner/constraints/partial/odds.h"

namespace querist::partial {

/// A box that got a "no", or a "cannot tell", where each of its points was asked about at once.
struct Refusal {
  Conjunction box;
  Label label = Label::kNegative;
};

/// A part of `refusal` that is refused too, and is very likely as short as can be. It asks about up
/// to `most_size` features at once, unless the cause is longer than that.
Refusal narrowed(Refusal refusal, KnownCombinations& known, const Odds& odds,
                 std::size_t most_size);

/// One point of `refusal` that is refused by itself. None where each gets a "yes".
std::optional<Refusal> located(Refusal refusal, KnownCombinations& known);

}  // namespace querist::partial
