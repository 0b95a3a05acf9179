#pragma once

#include "querist/bench/targets/known_target.h"
#include "querist/bench/trials/trial.h"

namespace querist {

/// A passive PAC learner for a conjunctive target: it keeps the least general conjunction over
/// random examples, half of them positive. Fills in how many examples it really took until the
/// true error, which is computed exactly, fell to `epsilon`, and as the upper bound how many PAC
/// theory asks for.
void run_passive(const KnownTarget& target, double epsilon, double delta, BenchTrial& trial);

/// The plainest language that holds `conjunction`.
Language language_of(const Conjunction& conjunction, const Schema& schema);

}  // namespace querist
