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
    /// For a bound on an ordered feature, unless it is the widest: the value just past it. Only a
    /// negative with that value keeps the bound from moving out.
    std::optional<Value> border;
    bool is_barred = false;  ///< A later branch lists the concepts that have it.
  };
  struct Node {
    const Exclusion* last = nullptr;
    RowSet reasons;    ///< The negatives that `last` is needed for, unless others hit them too.
    RowSet positives;  ///< Kept up only where the query asks for some.
    RowSet covered;    ///< The negatives that are yet to be hit.
    RowSet hit_once;
    std::vector<Exclusion*> branches;
  };

  void add_exclusions(std::size_t feature) {
    const Feature& declared = index_.schema()[feature];
    const ValueSet allowed = allowed_values(query_.from, feature, index_.schema());
    const ValueSet needed = allowed_values(query_.above, feature, index_.schema());
    const auto add = [&](ValueSet kept, std::optional<Value> border) {
      if (kept.empty() || !needed.is_subset_of(kept)) return;
      exclusions_.push_back({{feature, std::move(kept)}, border});
    };
    // The widest conditions are always tried, since they also exclude the unknown value.
    const Narrowings narrowings(declared, index_.language(), allowed);
    for (const Value step : narrowings.steps()) add(narrowings.after(step), std::nullopt);
    if (!declared.is_ordered()) return;
    for (const Value value : index_.column(feature).values_in(start_.negatives)) {
      if (value <= allowed.min() || value >= allowed.max()) continue;
      add(ValueSet::between(value + 1, allowed.max()), value);
      add(ValueSet::between(allowed.min(), value - 1), value);
    }
  }

  /// Those that are not barred, less the bounds that no negative of `covered` stands behind.
  std::vector<Exclusion*> open_exclusions(const RowSet& covered) {
    budget_.spend(exclusions_.size() + index_.cost());
    std::vector<std::vector<Value>> values(index_.schema().size());
    std::vector<Exclusion*> open;
    for (Exclusion& exclusion : exclusions_) {
      if (exclusion.is_barred) continue;
      if (exclusion.border) {
        std::vector<Value>& seen = values[exclusion.condition.feature];
        if (seen.empty()) seen = index_.column(exclusion.condition.feature).values_in(covered);
        if (!std::ranges::binary_search(seen, *exclusion.border)) continue;
      }
      open.push_back(&exclusion);
    }
    return open;
  }

  /// Branches on the negative that fewest exclusions hit, among the first few.
  void descend(Node node) {
    constexpr std::size_t kNegativesTried = 16;
    const std::vector<Exclusion*> open = open_exclusions(node.covered);
    std::size_t tried = 0;
    for (const std::size_t row : node.covered) {
      std::vector<Exclusion*> hitting;
      std::copy_if(open.rbegin(), open.rend(), std::back_inserter(hitting),
                   [&](const Exclusion* e) {
                     return !e->condition.matching.contains(
                         index_.rows()[row].instance[e->condition.feature]);
                   });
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
      if (condition.feature == feature) left = left & condition.matching;
    }
    if (left.empty()) return std::nullopt;

    const RowSet relevant = node.covered | node.hit_once;
    const RowSet hit = relevant - column.inside(relevant, kept);
    Node child{
        .last = &exclusion,
        .reasons = exclusion.border ? column.inside(hit, ValueSet::of({*exclusion.border})) : hit,
        .covered = node.covered - hit,
        .hit_once = (node.hit_once - hit) | (node.covered & hit)};
    const auto is_needed = [&](const Node& n) { return n.reasons.intersects(child.hit_once); };
    if (!is_needed(child) || !std::ranges::all_of(std::span(path_).subspan(1), is_needed)) {
      return std::nullopt;
    }
    if (query_.min_positives > 0) {
      child.positives = column.inside(node.positives, kept);
      if (child.positives.count() < query_.min_positives) return std::nullopt;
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
