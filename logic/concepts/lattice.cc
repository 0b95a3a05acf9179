#include "querist/logic/concepts/lattice.h"

#include <algorithm>
#include <set>

#include "querist/logic/concepts/consistent_concepts.h"
#include "querist/logic/concepts/generality.h"

namespace querist {
namespace {

std::vector<LatticeEdge> covering_edges(const std::vector<LatticeNode>& nodes) {
  std::vector<AttributeSet> below(nodes.size(), AttributeSet(nodes.size()));
  for (std::size_t upper = 0; upper < nodes.size(); ++upper) {
    for (std::size_t lower = 0; lower < nodes.size(); ++lower) {
      if (upper != lower && subsumes(nodes[upper].conjunction, nodes[lower].conjunction)) {
        below[upper].insert(lower);
      }
    }
  }
  std::vector<LatticeEdge> edges;
  for (std::size_t upper = 0; upper < nodes.size(); ++upper) {
    AttributeSet just_below = below[upper];
    for (const std::size_t between : below[upper]) just_below -= below[between];
    for (const std::size_t lower : just_below) edges.push_back({upper, lower});
  }
  return edges;
}

class LatticeBuilder {
 public:
  LatticeBuilder(const ExampleIndex& index, Conjunction specific, const LatticeQuery& query,
                 SearchBudget& budget)
      : index_(index), specific_(std::move(specific)), query_(query), budget_(budget) {}

  Lattice build() {
    const ConceptVisitor visit = [this](const Conjunction& next) { return add(next); };
    Lattice lattice;
    lattice.truncated = !collect(visit);
    for (const Conjunction& next : found_) lattice.nodes.push_back(node_for(next));
    lattice.edges = covering_edges(lattice.nodes);
    return lattice;
  }

 private:
  bool collect(const ConceptVisitor& visit) {
    if (query_.view == LatticeView::kClosed) {
      return for_each_closed_concept(index_, {.min_support = query_.min_support}, budget_, visit);
    }
    if (query_.view == LatticeView::kHypotheses) {
      const Conjunction bottom = Conjunction::nothing();
      return add({}) && add_all_down_to(bottom) && add(bottom);
    }
    if (!is_consistent(specific_)) return true;
    // S goes first, so that a diagram that is cut still shows it.
    return add(specific_) &&
           for_each_consistent_concept(index_, {.above = specific_}, budget_, visit) &&
           add_all_down_to(specific_);
  }

  /// Returns whether there was room.
  bool add(const Conjunction& next) {
    if (seen_.contains(next)) return true;
    if (query_.min_support > 0 && index_.extent(next).count() < query_.min_support) return true;
    if (found_.size() == query_.most_nodes) return false;
    found_.push_back(next);
    seen_.insert(next);
    return true;
  }

  /// Adds, level by level, what lies between the concepts so far and `floor`.
  bool add_all_down_to(const Conjunction& floor) {
    const Schema& schema = index_.schema();
    for (std::size_t at = 0; at < found_.size();) {
      const Conjunction upper = found_[at++];  // A copy, as the list grows.
      for (std::size_t feature = 0; feature < schema.size(); ++feature) {
        const Narrowings narrowings(schema[feature], index_.language(),
                                    allowed_values(upper, feature, schema));
        const ValueSet needed = allowed_values(floor, feature, schema);
        for (const Value step : narrowings.steps()) {
          const Condition narrower{feature, narrowings.after(step)};
          if (!needed.is_subset_of(narrower.matching)) continue;
          if (!budget_.spend(index_.cost())) return false;
          if (!add(meet(upper, Conjunction{{narrower}}, schema))) return false;
        }
      }
    }
    return true;
  }

  [[nodiscard]] bool is_consistent(const Conjunction& conjunction) const {
    return index_.cover(conjunction).negatives.empty();
  }

  bool is_most_general(const Conjunction& consistent) {
    if (consistent.empty) {
      return for_each_consistent_concept(index_, {}, budget_, [](const auto&) { return false; });
    }
    return std::ranges::none_of(
        minimal_generalisations(consistent, index_.schema(), index_.language()),
        [&](const Conjunction& wider) { return is_consistent(wider); });
  }

  LatticeNode node_for(const Conjunction& conjunction) {
    const Cover cover = index_.cover(conjunction);
    LatticeNode node{.conjunction = conjunction,
                     .positives = cover.positives.count(),
                     .negatives = cover.negatives.count(),
                     .is_complete = subsumes(conjunction, specific_),
                     .is_consistent = cover.negatives.empty()};
    if (node.is_complete && node.is_consistent) {
      node.is_specific = conjunction == specific_;
      node.is_general = is_most_general(conjunction);
    }
    return node;
  }

  const ExampleIndex& index_;
  Conjunction specific_;
  LatticeQuery query_;
  SearchBudget& budget_;
  std::vector<Conjunction> found_;
  std::set<Conjunction> seen_;
};

}  // namespace

Lattice concept_lattice(const ExampleIndex& index, const LatticeQuery& query,
                        SearchBudget& budget) {
  return LatticeBuilder(index, index.lgg(index.positives()), query, budget).build();
}

Lattice version_space_lattice(const ConceptFindings& findings, const Schema& schema,
                              std::size_t most_nodes) {
  if (findings.language == Language::kUnbiased || findings.tolerance > 0 ||
      !findings.positives.empty() || findings.version_space_size == "0") {
    return {};
  }
  Table table{schema};
  for (const Instance& negative : findings.negatives) {
    table.rows.push_back({negative, Label::kNegative});
  }
  const ExampleIndex index(std::move(table), findings.language);
  constexpr std::uint64_t kSteps = 100'000'000;
  SearchBudget budget(kSteps);
  Lattice lattice = LatticeBuilder(index, findings.specific.value_or(Conjunction::nothing()),
                                   {.most_nodes = most_nodes}, budget)
                        .build();
  lattice.has_counts = false;
  return lattice;
}

}  // namespace querist
