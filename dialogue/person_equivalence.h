#pragma once

#include <cstddef>
#include <optional>

#include "querist/learner/learner.h"

namespace querist {

/// Puts an equivalence query to a person, who cannot judge a whole hypothesis, as small questions
/// through Context::implication and Context::person.
///
/// Rules go one at a time, never one that certain rules imply. Then come cases that the rules
/// allow: their characteristic models, of which every other model is an intersection. The search
/// gives up, and says that it only tested, after `most_cases` in a row without a "no"; the default
/// is 20 more than there are attributes. A conjunction is put as cases alone.
EquivalenceFactory equivalence_by_person(std::optional<std::size_t> most_cases = std::nullopt);

}  // namespace querist
