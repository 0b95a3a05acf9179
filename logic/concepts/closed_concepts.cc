// Close-by-One (Kuznetsov 1993): narrow one condition of a closed concept, close the result, and
// keep it only if no earlier narrowing leads there too. So each closed concept has one parent, and
// none need be remembered. Taking the best-supported first costs a queue, but a listing that is
// cut short then holds the concepts that matter most.

#include "querist/logic/concepts/closed_concepts.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <queue>

#include "querist/logic/concepts/generality.h"

namespace querist {
namespace {

constexpr std::size_t kMostWaitingConcepts = 8'000'000;

class ClosedSearch {
 public:
  ClosedSearch(const ExampleIndex& index, const ClosedQuery& query, SearchBudget& budget)
      : index_(index), query_(query), budget_(budget) {}

  bool run(const ConceptVisitor& visit) {
    const RowSet all = query_.of_positives ? index_.positives() : index_.labelled();
    if (!all.empty() && all.count() >= query_.min_support) {
      if (!take({index_.lgg(all), all}, {}, visit)) return false;
    }
    while (!waiting_.empty()) {
      if (budget_.is_spent() || waiting_.size() > kMostWaitingConcepts) return false;
      const Waiting next = waiting_.top();
      waiting_.pop();
      auto child = closed_child(*next.parent, next.move);
      if (child && !take(*std::move(child), next.move, visit)) return false;
    }
    const bool lists_empty = query_.min_support == 0 && most_general_.empty() &&
                             (!query_.only_complete || index_.positives().empty());
    return !lists_empty || visit(Conjunction::nothing());
  }

 private:
  struct Closed {
    Conjunction conjunction;
    RowSet rows;
  };
  struct Move {
    std::size_t feature = 0;
    Value step = 0;
  };
  struct Waiting {
    bool operator<(const Waiting& other) const {
      return support != other.support ? support < other.support : arrival > other.arrival;
    }

    std::size_t support;
    std::size_t arrival;
    std::shared_ptr<const Closed> parent;
    Move move;
  };

  [[nodiscard]] ValueSet allowed_by(const Closed& closed, std::size_t feature) const {
    return allowed_values(closed.conjunction, feature, index_.schema());
  }

  /// Visits `closed` if the query wants it, and queues its narrowings from `from` on.
  bool take(Closed closed, Move from, const ConceptVisitor& visit) {
    budget_.spend(index_.cost() + (most_general_.size() * closed.rows.words().size()));
    if (query_.only_complete && !index_.positives().is_subset_of(closed.rows)) return true;
    const auto is_above = [&](const RowSet& rows) { return closed.rows.is_subset_of(rows); };
    if (std::ranges::any_of(most_general_, is_above)) return true;
    if (!query_.only_consistent || index_.cover(closed.conjunction).negatives.empty()) {
      if (!visit(closed.conjunction)) return false;
      if (query_.only_most_general) {
        most_general_.push_back(std::move(closed.rows));
        return true;
      }
    }
    const auto parent = std::make_shared<const Closed>(std::move(closed));
    for (; from.feature < index_.schema().size(); from = {from.feature + 1, 0}) {
      queue_narrowings(parent, from);
    }
    return true;
  }

  void queue_narrowings(const std::shared_ptr<const Closed>& parent, Move from) {
    const Narrowings narrowings(index_.schema()[from.feature], index_.language(),
                                allowed_by(*parent, from.feature));
    const std::vector<Value> steps = narrowings.steps();
    if (steps.empty()) return;
    const FeatureColumn& column = index_.column(from.feature);
    const std::vector<std::size_t> counts = column.counts(parent->rows);
    const auto count_of = [&](Value value) -> std::size_t {
      const auto found = std::ranges::lower_bound(column.values(), value);
      if (found == column.values().end() || *found != value) return 0;
      return counts[static_cast<std::size_t>(found - column.values().begin())];
    };
    const std::size_t known = std::reduce(counts.begin(), counts.end()) - count_of(kUnknownValue);
    for (const Value step : steps) {
      const std::size_t with_value = count_of(narrowings.value_of(step));
      const std::size_t support = narrowings.keeps_one_value() ? with_value : known - with_value;
      if (step >= from.step && support > 0 && support >= query_.min_support) {
        waiting_.push({support, arrivals_++, parent, {from.feature, step}});
      }
    }
  }

  /// The closure of `parent` after `move`, unless an earlier move leads there too.
  std::optional<Closed> closed_child(const Closed& parent, Move move) {
    const Schema& schema = index_.schema();
    const Narrowings narrowings(schema[move.feature], index_.language(),
                                allowed_by(parent, move.feature));
    Closed child{{}, index_.column(move.feature).inside(parent.rows, narrowings.after(move.step))};
    for (std::size_t feature = 0; feature < schema.size(); ++feature) {
      ValueSet allowed = allowed_by(parent, feature);
      if (allowed.count() > 1) {
        budget_.spend(index_.column(feature).cost());
        ValueSet least = index_.lgg(child.rows, feature);
        if (feature < move.feature && least != allowed) return std::nullopt;
        if (feature == move.feature && !narrowings.is_first_towards(move.step, least)) {
          return std::nullopt;
        }
        allowed = std::move(least);
      }
      if (allowed.count() < schema[feature].value_count()) {
        child.conjunction.conditions.push_back({feature, std::move(allowed)});
      }
    }
    return child;
  }

  const ExampleIndex& index_;
  ClosedQuery query_;
  SearchBudget& budget_;
  std::priority_queue<Waiting> waiting_;
  std::size_t arrivals_ = 0;
  std::vector<RowSet> most_general_;
};

}  // namespace

bool for_each_closed_concept(const ExampleIndex& index, const ClosedQuery& query,
                             SearchBudget& budget, const ConceptVisitor& visit) {
  return ClosedSearch(index, query, budget).run(visit);
}

}  // namespace querist
