#pragma once

#include <optional>

#include "querist/learner/horn/evidence.h"

namespace querist::horn {

/// Why a run has no question left.
struct Ending {
  /// On the last hypothesis. It is "refuted" where nothing could be learned from that.
  Verdict verdict = Verdict::kUnknown;
  std::optional<Guarantee> guarantee;  ///< What the oracle says that its verdict is worth.
  bool is_unchecked = false;           ///< Nobody answers equivalence queries.
  bool is_truncated = false;           ///< A cap left rules out.
};

/// Fills in the rules, the status and the guarantee, claiming no more than `ending` gives.
void conclude(const Ending& ending, const HornTheory& hypothesis, const Evidence& evidence,
              Result& result);

}  // namespace querist::horn
