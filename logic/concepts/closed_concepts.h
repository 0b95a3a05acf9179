#pragma once

#include <functional>

#include "querist/logic/concepts/example_index.h"
#include "querist/logic/search_budget.h"

namespace querist {

/// Takes each concept of a listing, and says whether to go on.
using ConceptVisitor = std::function<bool(const Conjunction&)>;

struct ClosedQuery {
  std::size_t min_support = 1;  ///< With 0, the empty concept comes last.
  bool only_complete = false;
  bool only_consistent = false;
  bool only_most_general = false;  ///< Of those that pass the other tests.
  bool of_positives = false;       ///< Closure and support see the positives alone.
};

/// Visits the closed concepts, each once, by falling support. The time from one to the next is
/// polynomial, unless the query passes over some. Returns whether all were visited: the visitor,
/// the budget and a cap on the memory for waiting concepts can each end it early.
bool for_each_closed_concept(const ExampleIndex& index, const ClosedQuery& query,
                             SearchBudget& budget, const ConceptVisitor& visit);

}  // namespace querist
