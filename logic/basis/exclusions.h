#pragma once

#include <optional>
#include <span>

#include "querist/logic/basis/premise_search.h"

namespace querist {

struct Exclusions {
  HornTheory rules;  ///< Each concludes `false`. Shorter premises come first.
  /// Where the search was cut: it has all that start from up to so many attributes.
  std::optional<std::size_t> complete_up_to;
};

/// No row has the premise of a rule that concludes `false`, so a least support would drop them all.
/// These are the ones worth keeping: sets of attributes that no row has, though `min_support` rows
/// have each smaller part. Each is closed under `frequent_rules`, and none follows from the others.
Exclusions frequent_exclusions(std::size_t attributes, std::span<const AttributeSet> rows,
                               const HornTheory& frequent_rules, const SearchLimits& limits);

}  // namespace querist
