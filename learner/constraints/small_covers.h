#pragma once

#include <cstddef>
#include <vector>

#include "querist/logic/attribute_set.h"

namespace querist::constraints {

/// Minimal choices of `sets`, by their places, that together hold the whole universe: the smallest
/// ones and those of one more, as far as a bounded search finds them. It tries earlier sets first,
/// and finds at least one choice if there is any.
std::vector<std::vector<std::size_t>> small_covers(const std::vector<AttributeSet>& sets,
                                                   std::size_t universe);

}  // namespace querist::constraints
