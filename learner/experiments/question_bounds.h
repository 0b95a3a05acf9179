#pragma once

#include "querist/learner/experiments/target_family.h"
#include "querist/logic/trials/trial.h"

namespace querist {

/// Fills in the target's sizes, and the bounds on questions that theory gives for the trial's
/// learner, policy and noise; docs/measuring.md derives them.
void add_question_bounds(const KnownTarget& target, BenchTrial& trial);

}  // namespace querist
