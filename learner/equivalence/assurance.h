#pragma once

#include <cstddef>

#include "querist/learner/equivalence/sampling.h"

// What it is worth that no counterexample was found, in one sentence.
namespace querist::tester {

/// What the stages before the sample did for a hypothesis.
struct SearchRecord {
  bool models_proved = false;  ///< Every characteristic model is positive.
  bool models_capped = false;  ///< Some were not asked, or got "cannot tell".
  std::size_t probes = 0;
  /// The share of the distribution that the hypothesis accepts, where that is less than epsilon.
  std::optional<double> rare_share;
  /// Where it is next to nothing: what uncertain rules keep constant, as "with A" or "without B".
  std::vector<std::string> never_seen;
};

/// For SearchRecord::never_seen.
std::vector<std::string> never_seen(const TestedHypothesis& tested);

/// For a hypothesis that a sample, meant to have `size` answers, did not refute. It has an error
/// bound only where the hypothesis was right on all of them, excused or not.
Guarantee sampled_guarantee(const TestedHypothesis& tested, const TestPlan& plan,
                            const SearchRecord& search, const Sampler& sampler,
                            const SampleOutcome& sample, std::size_t size);

/// For a hypothesis that no instance refuted; `answered` of them have a yes or a no.
Guarantee exhaustive_guarantee(const TestedHypothesis& tested, std::size_t answered,
                               bool is_complete);

/// For a search that found no positive among `asked` instances.
Guarantee no_positive_guarantee(std::size_t asked);

}  // namespace querist::tester
