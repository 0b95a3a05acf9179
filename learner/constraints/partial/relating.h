#pragma once

#include <optional>
#include <vector>

#include "querist/learner/constraints/partial/knowledge.h"

// Guesses that a relation is behind a refusal. Each is a forbidden combination that at most one
// answer is against, and the likeliest comes first.
namespace querist::partial {

/// Plain comparisons that `point` breaks: `Children <= Guests`, `From != To`, `a + b <= c`.
std::vector<Conjunction> comparisons_behind(const Conjunction& point, KnownCombinations& known);

/// Comparisons under which `point` would break a known constraint on another number: if a single
/// room takes one guest, and no four children, then perhaps `Children <= Guests`.
std::vector<Conjunction> comparisons_that_pass_on(const Conjunction& point,
                                                  KnownCombinations& known);

/// A refusal may only be the consequence of another. These points have, in the place of one value
/// of `point`, a value that known constraints make it force: of `hub`, or of a related number.
std::vector<Conjunction> causes_behind(const Conjunction& point, std::optional<std::size_t> hub,
                                       KnownCombinations& known);

/// Where `suggested` looks like one step of a staircase over two numbers: the lines through its
/// corner, such as `x <= y + 3`, `x + y <= 10` and `x <= 4 * y`.
std::vector<Conjunction> slopes_behind(const Conjunction& suggested, KnownCombinations& known);

}  // namespace querist::partial
