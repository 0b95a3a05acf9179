#pragma once

#include "querist/learner/partial/knowledge.h"
#include "querist/learner/partial/odds.h"

namespace querist::partial {

/// Values that got a "no", or a "cannot tell".
struct Refusal {
  Assignment values;
  Label label = Label::kNegative;
};

/// A part of `refusal` that is refused too, and is very likely as short as can be. It asks about up
/// to `most_size` values at once, unless the cause is longer than that.
Refusal narrowed(Refusal refusal, KnownCombinations& known, const Odds& odds,
                 std::size_t most_size);

}  // namespace querist::partial
