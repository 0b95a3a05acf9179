#pragma once

#include "querist/learner/learner.h"

namespace querist {

/// A learner of concepts over a pool, whose labels are then checked on the likeliest exceptions.
/// Once no concept fits the answers, it carries on with constraints, and its result has those.
LearnerFactory with_checked_labels(LearnerFactory learner);

}  // namespace querist
