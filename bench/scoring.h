#pragma once

#include <optional>

#include "querist/bench/targets/known_target.h"
#include "querist/bench/trials/trial.h"

namespace querist {

/// What `result` forbids, over the features of a target. Throws Error where it has others.
Constraints learned_over(const Result& result, const Schema& schema);

/// Of the instances that one of the two allows, the share that both do; 1 where neither allows any.
/// None where counting them takes more than a few seconds' steps.
std::optional<double> overlap_of(const Constraints& a, const Constraints& b, const Schema& schema);

/// Fills in what a run cost, and how near to the target it came. `learned` is learned_over().
void score(const Result& result, const Constraints& learned, const KnownTarget& target,
           BenchTrial& trial);

/// Whether a run failed, or claimed to be exact and was not, though nothing excuses it: no noise,
/// and a form that can say what the target says.
bool is_faulty(const BenchTrial& trial);

}  // namespace querist
