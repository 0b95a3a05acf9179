#pragma once

#include "querist/logic/concepts/closed_concepts.h"

namespace querist {

struct ConsistentQuery {
  Conjunction from;                            ///< Only concepts below this one, of the language.
  Conjunction above = Conjunction::nothing();  ///< Only those above this one; S gives G.
  std::size_t min_positives = 0;
};

/// Visits, each once, the concepts that cover no negative and cannot be widened within `from`. The
/// empty concept is never among them. Returns whether all were visited.
bool for_each_consistent_concept(const ExampleIndex& index, const ConsistentQuery& query,
                                 SearchBudget& budget, const ConceptVisitor& visit);

}  // namespace querist
