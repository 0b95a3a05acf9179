#pragma once

#include <deque>
#include <string>

#include "querist/logic/concepts/version_space/tolerant_space.h"
#include "querist/logic/result.h"

namespace querist::elimination {

/// "the target is a conjunction", and the like.
std::string assumption_of(Language language);

/// The boundaries and the size of `space`, with what it takes to build it again. `general` is its
/// G.
ConceptFindings findings_of(const TolerantSpace& space, Listing general, const Count& size,
                            const std::deque<Example>& examples, const HornTheory& rules);

/// One sentence on the features whose conditions differ between the members of `space`.
std::string open_features_note(const TolerantSpace& space);

}  // namespace querist::elimination
