#pragma once

#include <span>
#include <vector>

#include "querist/logic/attribute_set.h"
#include "querist/logic/concepts/lattice.h"
#include "querist/logic/search_budget.h"

namespace querist {

/// A concept of formal concept analysis: attributes, and the rows that have them all, where those
/// rows share no other attribute. Lacking an attribute is nothing that rows share.
struct FormalConcept {
  AttributeSet intent;
  std::size_t support = 0;  ///< The number of its rows.
  /// Its reduced labels: the attributes that no concept above has, and the rows that none below
  /// has.
  std::vector<std::size_t> own_attributes;
  std::vector<std::size_t> own_rows;
};

struct FormalLattice {
  std::vector<FormalConcept> concepts;  ///< By falling support, so the top is first.
  std::vector<LatticeEdge> edges;
  bool truncated = false;  ///< Concepts of no more support than the last are missing.
};

/// The concepts of at least `min_support` rows, or the first `most` of them.
FormalLattice formal_lattice(std::size_t attributes, std::span<const AttributeSet> rows,
                             std::size_t min_support, std::size_t most, SearchBudget& budget);

}  // namespace querist
