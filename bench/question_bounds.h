#pragma once

#include <string>
#include <vector>

#include "querist/bench/targets/known_target.h"
#include "querist/bench/trials/trial.h"

namespace querist {

/// Fills in the target's sizes, and the bounds on questions that theory gives for the trial's
/// learner, policy and noise; docs/measuring.md derives them.
void add_question_bounds(const KnownTarget& target, bool has_messages, BenchTrial& trial);

/// For each bound that `trial` has, a sentence on where it comes from.
std::vector<std::string> bound_accounts(const BenchTrial& trial);

}  // namespace querist
