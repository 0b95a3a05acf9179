#pragma once

#include <fmt/core.h>

#include <cmath>
#include <string>

#include "querist/learner/constraints/constraint_learner.h"
#include "querist/learner/constraints/inquiry.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

/// Says how many questions a run takes on a typical system. `covering` is what its combinations of
/// values take if all of them work, and `cases` how many cases there are.
inline std::string forecast(const Inquiry& inquiry, const ConstraintOptions& options,
                            double covering, double cases) {
  const auto features = static_cast<double>(inquiry.schema.size());
  const double constraints = options.earlier
                                 ? static_cast<double>(options.earlier->constraints.size())
                                 : 2 * std::sqrt(features);
  const double for_each = options.earlier ? 4 : (2 * std::log2(features + 1)) + 4;
  double rounds = inquiry.cases.numbers.features.size() > 1 ? tuning::kCoveringsWithNumbers
                                                            : tuning::kCoverings;
  if (options.earlier || options.strength > 2) rounds = 1;
  return fmt::format(
      "Expect about {:.0f} questions: fewer if nearly everything works, more if refusals come "
      "without a message.",
      std::min((rounds * covering) + (constraints * for_each), cases));
}

}  // namespace querist::constraints
