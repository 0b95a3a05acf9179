#pragma once

#include <vector>

#include "querist/logic/concepts/candidates.h"

namespace querist {

/// Ever more general concepts, from the empty one to one that covers every row. It ranks the rows
/// by the step that first covers them.
using UpwardPath = std::vector<CoveringConcept>;

/// The path through `steps`, with its two ends added where they are missing. Throws InputError
/// unless each step is at least as general as the one before.
UpwardPath path_through(const std::vector<Conjunction>& steps, const ExampleIndex& index);

/// A path through some of the candidates that has the greatest AUC.
UpwardPath best_path(const CandidateConcepts& candidates, const ExampleIndex& index);

/// For each step after the first, the rows that it adds.
std::vector<RowSet> ranking_of(const UpwardPath& path);

/// The share of pairs of a positive and a negative that the path ranks rightly; a tie counts half.
/// There must be a row of each label.
double area_under_curve(const UpwardPath& path);

}  // namespace querist
