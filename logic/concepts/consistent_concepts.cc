// A most general consistent concept is a minimal set of exclusions that hits every negative. This
// is MMCS (Murakami and Uno 2014): branch on the exclusions that hit one negative, and go on only
// while each chosen exclusion has a negative that needs it. The usual recursion over minimal
// specialisations lacks that test, and so repeats concepts and returns some that can be widened.

#include "querist/logic/concepts/consistent_concepts.h"

#include <algorithm>

#include "querist/logic/concepts/generality.h"

namespace querist {
namespace {

class ConsistentSearch {
 public:
  ConsistentSearch(const ExampleIndex& index, const ConsistentQuery& query, SearchBudget& budget)
      : index_(index), query_(query), budget_(budget), start_(index.cover(query.from)) {
    for (std::size_t feature = 0; feature < index.schema().size(); ++feature) {
      add_exclusions(feature);
    }
  }

  bool run(const ConceptVisitor& visit) {
    if (query_.from.empty || !subsumes(query_.from, query_.above) ||
        start_.positives.count() < query_.min_positives) {
      return true;
    }
    if (start_.negatives.empty()) return visit(query_.from);
    descend({.positives = start_.positives,
             .covered = start_.negatives,
             .hit_once = RowSet(index_.rows().size())});
    while (!path_.empty()) {
      if (budget_.is_spent()) return false;
      Node& node = path_.back();
      if (node.branches.empty()) {
        path_.pop_back();
        continue;
      }
      Exclusion& next = *node.branches.back();
      node.branches.pop_back();
      next.is_barred = false;
      std::optional<Node> child = extended(node, next);
      if (!child) continue;
      if (!child->covered.empty()) {
        descend(*std::move(child));
      } else if (!visit(concept_with(next))) {
        return false;
      }
    }
    return true;
  }

 private:
  struct Exclusion {
    Condition condition;
    /// For a bound on an ordered feature, unless it is the widest: the bound moved out by one.
    std::optional<ValueSet> wider;
    bool is_barred = false;  ///< A later branch lists the concepts that have it.
  };
  struct Node {
    const Exclusion* last = nullptr;
    RowSet reasons;  ///< The negatives that `last` is needed for, unless others hit them too.
    RowSet positives;
    RowSet covered;  ///< The negatives that are yet to be hit.
    RowSet hit_once;
    std::vector<Exclusion*> branches;
  };

  void add_exclusions(std::size_t feature) {
    const Feature& declared = index_.schema()[feature];
    const ValueSet allowed = allowed_values(query_.from, feature, index_.schema());
    const ValueSet needed = allowed_values(query_.above, feature, index_.schema());
    const auto add = [&](ValueSet kept, const ValueSet& wider) {
      if (kept.empty() || !needed.is_subset_of(kept)) return;
      exclusions_.push_back({{feature, std::move(kept)}});
      if (wider != allowed) exclusions_.back().wider = wider;
    };
    // The widest conditions are always tried, since they also exclude the unknown value.
    const Narrowings narrowings(declared, index_.language(), allowed);
    for (const Value step : narrowings.steps()) add(narrowings.after(step), allowed);
    if (!declared.is_ordered()) return;
    for (const Value value : index_.column(feature).values_in(start_.negatives)) {
      if (value == kUnknownValue) continue;
      const Value min = allowed.min();
      const Value max = allowed.max();
      if (value > min) add(ValueSet::between(value + 1, max), ValueSet::between(value, max));
      if (value < max) add(ValueSet::between(min, value - 1), ValueSet::between(min, value));
    }
  }

  std::vector<Exclusion*> exclusions_of(std::size_t row) {
    budget_.spend(exclusions_.size() + 1);
    std::vector<Exclusion*> hitting;
    for (auto exclusion = exclusions_.rbegin(); exclusion != exclusions_.rend(); ++exclusion) {
      const Value value = index_.rows()[row].instance[exclusion->condition.feature];
      if (!exclusion->is_barred && !exclusion->condition.allowed.contains(value)) {
        hitting.push_back(&*exclusion);
      }
    }
    return hitting;
  }

  /// Branches on the negative that fewest exclusions hit, among the first few.
  void descend(Node node) {
    constexpr std::size_t kNegativesTried = 16;
    std::size_t tried = 0;
    for (const std::size_t row : node.covered) {
      std::vector<Exclusion*> hitting = exclusions_of(row);
      if (tried == 0 || hitting.size() < node.branches.size()) node.branches = std::move(hitting);
      if (++tried == kNegativesTried || node.branches.size() <= 1) break;
    }
    for (Exclusion* branch : node.branches) branch->is_barred = true;
    path_.push_back(std::move(node));
  }

  std::optional<Node> extended(const Node& node, const Exclusion& exclusion) {
    const auto& [feature, kept] = exclusion.condition;
    const FeatureColumn& column = index_.column(feature);
    budget_.spend(column.cost() + path_.size());
    ValueSet left = kept;
    for (const Node& earlier : std::span(path_).subspan(1)) {
      const Condition& condition = earlier.last->condition;
      if (condition.feature == feature) left = left & condition.allowed;
    }
    if (left.empty()) return std::nullopt;

    const RowSet hit = start_.negatives - column.inside(start_.negatives, kept);
    Node child{.last = &exclusion,
               .reasons = exclusion.wider ? column.inside(hit, *exclusion.wider) : hit,
               .positives = column.inside(node.positives, kept),
               .covered = node.covered - hit,
               .hit_once = (node.hit_once - hit) | (node.covered & hit)};
    const auto is_needed = [&](const Node& n) { return n.reasons.intersects(child.hit_once); };
    if (!is_needed(child) || !std::ranges::all_of(std::span(path_).subspan(1), is_needed) ||
        child.positives.count() < query_.min_positives) {
      return std::nullopt;
    }
    return child;
  }

  [[nodiscard]] Conjunction concept_with(const Exclusion& last) const {
    Conjunction chosen{{last.condition}};
    for (const Node& node : std::span(path_).subspan(1)) {
      chosen.conditions.push_back(node.last->condition);
    }
    return meet(query_.from, chosen, index_.schema());
  }

  const ExampleIndex& index_;
  const ConsistentQuery& query_;
  SearchBudget& budget_;
  Cover start_;
  std::vector<Exclusion> exclusions_;
  std::vector<Node> path_;
};

}  // namespace

bool for_each_consistent_concept(const ExampleIndex& index, const ConsistentQuery& query,
                                 SearchBudget& budget, const ConceptVisitor& visit) {
  return ConsistentSearch(index, query, budget).run(visit);
}

}  // namespace querist
