#pragma once

#include <cstdint>
#include <vector>

#include "querist/logic/concepts/example_index.h"
#include "querist/logic/result.h"
#include "querist/logic/search_budget.h"

namespace querist {

enum class LatticeView : std::uint8_t { kHypotheses, kVersionSpace, kClosed };

struct LatticeNode {
  Conjunction conjunction;
  std::size_t positives = 0;
  std::size_t negatives = 0;
  bool is_complete = false;  ///< With the next, it is in the version space.
  bool is_consistent = false;
  bool is_specific = false;  ///< It is S.
  bool is_general = false;   ///< It is in G.
};

struct LatticeEdge {
  auto operator<=>(const LatticeEdge&) const = default;

  std::size_t upper = 0;
  std::size_t lower = 0;
};

/// A Hasse diagram: an edge joins a node to a more general one with no node between them.
struct Lattice {
  std::vector<LatticeNode> nodes;
  std::vector<LatticeEdge> edges;
  bool has_counts = true;  ///< Whether `positives` and `negatives` are known.
  bool truncated = false;  ///< Concepts are missing, mostly the more specific ones.
};

struct LatticeQuery {
  LatticeView view = LatticeView::kVersionSpace;
  std::size_t min_support = 0;   ///< With 0 the empty concept is a node, if it is of the view.
  std::size_t most_nodes = 300;  ///< At least 1. The edges take time quadratic in it.
};

Lattice concept_lattice(const ExampleIndex& index, const LatticeQuery& query, SearchBudget& budget);

/// The version space that a run of candidate elimination left, without counts. It has no nodes if
/// the space is empty, or S and the negatives don't describe it: in the unbiased language, under a
/// tolerance, and where no positive shows a value of some feature.
Lattice version_space_lattice(const ConceptFindings& findings, const Schema& schema,
                              std::size_t most_nodes);

}  // namespace querist
