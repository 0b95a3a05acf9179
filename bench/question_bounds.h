#pragma once

#include "querist/bench/targets/target_family.h"
#include "querist/bench/trials/trial.h"

namespace querist {

/// Fills in the target's sizes, and the bounds on questions that theory gives for the trial's
/// learner, policy and noise; docs/measuring.md derives them.
void add_question_bounds(const KnownTarget& target, BenchTrial& trial);

}  // namespace querist
