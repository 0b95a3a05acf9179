#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "querist/learner/horn/positives.h"
#include "querist/learner/horn/techniques/premise_likelihood.h"
#include "querist/learner/horn/tuning.h"
#include "querist/logic/random.h"

namespace querist::horn {

/// A weight for each number of conditions.
using SizeWeights = std::array<double, kLongestCandidate + 1>;

/// A premise that may be why a negative is negative.
struct CandidatePremise {
  [[nodiscard]] std::span<const std::uint16_t> conditions() const {
    return {attributes.data(), size};
  }
  [[nodiscard]] bool lies_in(const AttributeSet& x) const {
    return std::ranges::all_of(conditions(), [&](std::size_t a) { return x.contains(a); });
  }

  std::array<std::uint16_t, kLongestCandidate> attributes{};
  std::uint8_t size = 0;
  bool is_sampled = false;  ///< It stands for many of its size, and has their weight.
  double weight = 0;
};

/// A negative that is being explained.
struct Case {
  AttributeSet negative;
  AttributeSet origin;  ///< The negative that it was cut from; the conclusion is likely not in it.
  AttributeSet given;   ///< What every positive has, and so no premise needs.
};

/// The short premises in the negative that no positive refutes, with weights that sum to 1.
std::vector<CandidatePremise> candidate_premises(const Case& open, const SizeWeights& prior,
                                                 const Positives& positives,
                                                 const PremiseLikelihood& likelihood,
                                                 Random& random);

}  // namespace querist::horn
