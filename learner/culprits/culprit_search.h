#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace querist {

/// Numbers of items, ascending.
using ItemSet = std::vector<std::size_t>;

/// Narrows a failure of `items` down to a subset that still fails, and of which none can be spared
/// if failing is monotone. `suspects` are tried first. `fails` is not called on all of `items`.
ItemSet narrow_failure(const ItemSet& items, const ItemSet& suspects,
                       const std::function<bool(const ItemSet&)>& fails);

ItemSet without(ItemSet items, const ItemSet& others);

}  // namespace querist
