#pragma once

#include <optional>

#include "querist/learner/horn/evidence.h"

namespace querist::horn {

/// Why a run has no question left.
struct Ending {
  Verdict verdict = Verdict::kUnknown;  ///< On the last hypothesis.
  std::optional<Guarantee> guarantee;   ///< What the oracle says that its verdict is worth.
  bool is_stuck = false;                ///< Nothing could be learned from the last counterexample.
  bool is_unchecked = false;            ///< Nobody answers equivalence queries.
};

/// Fills in the rules, the status and the guarantee, claiming no more than `ending` gives.
void conclude(const Ending& ending, const HornTheory& hypothesis, const Evidence& evidence,
              Result& result);

}  // namespace querist::horn
