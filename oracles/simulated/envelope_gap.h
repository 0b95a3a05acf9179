#pragma once

#include <optional>
#include <span>

#include "querist/logic/horn/horn.h"
#include "querist/logic/random.h"
#include "querist/logic/sat/sat_solver.h"

namespace querist {

/// If all of `premise` are true, so is one of `alternatives`. The two share no attribute.
struct Clause {
  auto operator<=>(const Clause&) const = default;

  AttributeSet premise;
  AttributeSet alternatives;
};

struct EnvelopeGap {
  /// A rule that follows from the theory with the clause, and not from the theory alone. Its
  /// premise is a model of the theory, and it concludes one attribute or false.
  std::optional<Rule> rule;
  bool gave_up = false;  ///< The search reached its cap, so there may be one all the same.
};

/// Searches the clauses in random order. If none has a gap, `theory` is the Horn envelope of itself
/// and all the clauses together.
EnvelopeGap find_envelope_gap(const HornTheory& theory, std::span<const Clause> clauses,
                              Random& random, const SatSolver::Checkpoint& checkpoint);

}  // namespace querist
