#pragma once

#include <memory>

#include "querist/learner/elimination/settings.h"
#include "querist/learner/learner.h"

namespace querist {

/// Candidate elimination (Mitchell 1977) that picks its own questions. It works from examples
/// alone, with membership, with equivalence, with both, and on a pool.
std::unique_ptr<Learner> candidate_elimination(Context& context,
                                               const EliminationSettings& settings = {});

}  // namespace querist
