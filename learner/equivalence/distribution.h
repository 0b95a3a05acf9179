#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "querist/learner/equivalence/tested_hypothesis.h"
#include "querist/learner/equivalence/testing.h"
#include "querist/logic/random.h"

namespace querist::tester {

/// Independent draws from one distribution.
struct Sampler {
  std::string name;    ///< For PacBound::distribution: "uniform", "border" or "rows".
  std::string phrase;  ///< For a sentence: "instances drawn uniformly".
  std::function<Instance(Random&)> draw;
};

/// Uniform over the instances that obey the certain rules. None where those rules are so tangled
/// that such instances can be neither listed nor hit by chance.
std::optional<Sampler> uniform_sampler(const Context& context);

/// An instance that the hypothesis accepts, in which half the time one feature is then changed,
/// unless that would break a certain rule. None where the hypothesis accepts nothing.
std::optional<Sampler> border_sampler(const TestedHypothesis& tested);

/// Each row is equally likely. `rows` must not be empty, and must outlive the sampler.
Sampler row_sampler(const std::vector<Instance>& rows);

}  // namespace querist::tester
