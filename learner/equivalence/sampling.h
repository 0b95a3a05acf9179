#pragma once

#include <cstddef>
#include <optional>

#include "querist/learner/equivalence/distribution.h"
#include "querist/learner/equivalence/stage.h"

namespace querist::tester {

/// The size of the sample of round 1, 2, ... (Angluin 1988). A hypothesis that errs by more than
/// epsilon passes round i with probability at most delta / 2^i, so all rounds together let one
/// through with probability at most delta.
std::size_t sample_size(double epsilon, double delta, std::size_t round);

/// About what share of the draws the hypothesis accepts. It asks nothing.
double accepted_share(const TestedHypothesis& tested, const Sampler& sampler);

/// How one hypothesis fared on one fresh sample.
struct SampleOutcome {
  std::optional<Example> counterexample;
  std::size_t answered = 0;  ///< Draws that have a yes or a no; an instance can come up twice.
  std::size_t unknown = 0;   ///< Draws on which the oracle could not tell.
  std::size_t excused = 0;   ///< Negatives that the hypothesis accepts, and may.
};

/// Draws until `size` draws have an answer or the hypothesis is refuted. A draw that gets "cannot
/// tell" is replaced, a few times over at most. No answer is deduced, since deduction takes the
/// target to be Horn and the bound must hold whatever it is.
SampleOutcome test_on_sample(TestedHypothesis& tested, TestStage& stage, const Sampler& sampler,
                             std::size_t size, Random random);

}  // namespace querist::tester
