#pragma once

#include <span>
#include <vector>

#include "querist/logic/concepts/example_index.h"
#include "querist/logic/result.h"
#include "querist/logic/search_budget.h"

namespace querist {

/// A concept as a point of a coverage plot.
struct CoveringConcept {
  CoveringConcept(Conjunction of, const ExampleIndex& index)
      : conjunction(std::move(of)),
        cover(index.cover(conjunction)),
        positives(cover.positives.count()),
        negatives(cover.negatives.count()) {}

  /// What it saves against covering nothing, where a missed positive costs 1 and a covered
  /// negative costs `cost`.
  [[nodiscard]] double gain(double cost) const {
    return static_cast<double>(positives) - (cost * static_cast<double>(negatives));
  }

  Conjunction conjunction;
  Cover cover;
  std::size_t positives;
  std::size_t negatives;
};

/// Concepts that may be best by some measure. Each is the LGG of some positives, since no other
/// concept covers those with fewer negatives.
struct CandidateConcepts {
  std::vector<CoveringConcept> concepts;  ///< With the empty concept and the LGG of all positives.
  bool is_exhaustive = false;             ///< No such LGG is missing: their best is the best.
};

/// Every candidate where there are at most `most_listed`. Otherwise those that a beam search finds
/// for `cost` and for a range of other costs.
CandidateConcepts find_candidates(const ExampleIndex& index, double cost, SearchBudget& budget,
                                  std::size_t most_listed = 3000);

/// The concepts with the least cost of errors: one for each point that ties, fewest covered first.
std::vector<CoveringConcept> best_for_cost(std::span<const CoveringConcept> concepts, double cost);

/// The best complete, the best consistent and the most accurate of the candidates.
std::vector<Compromise> compromises_among(const CandidateConcepts& candidates,
                                          const ExampleIndex& index);

}  // namespace querist
