#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "querist/logic/constraints/arithmetic/demand.h"
#include "querist/logic/constraints/constraints.h"
#include "querist/logic/search_budget.h"

namespace querist {

/// The values that are left to each feature during a search. A constraint that hangs on just one
/// feature takes values from that feature, and is then settled.
class Propagation {
 public:
  struct Mark {
    std::size_t narrowed = 0;
    std::size_t settled = 0;
  };

  /// Each of them must outlive the searches.
  Propagation(const Constraints& constraints, const Schema& schema, SearchBudget& budget);

  /// These two are false where a constraint is broken, or the budget is spent. They throw
  /// OutOfReach where a relation leaves too many stretches of a feature.
  bool start();
  bool narrow(std::size_t feature, ValueSet values);

  [[nodiscard]] Mark mark() const { return {trail_.size(), settled_.size()}; }
  void undo_to(const Mark& mark);
  /// Goes back to a time when just `constraints` were open, and their features had `values`.
  void restore(const std::vector<Condition>& values, std::span<const std::size_t> constraints);

  [[nodiscard]] const ValueSet& values(std::size_t feature) const { return values_[feature]; }
  /// The constraints on a feature.
  [[nodiscard]] const std::vector<std::size_t>& naming(std::size_t feature) const {
    return naming_[feature];
  }

  /// Whether a constraint can still be broken. If so, open() has the features that it hangs on.
  bool can_be_broken(std::size_t constraint);
  [[nodiscard]] const std::vector<std::size_t>& open() const { return open_; }
  /// Those of open() that a relation hangs on.
  [[nodiscard]] const std::vector<std::size_t>& open_in_relations() const { return related_; }

  /// Whether the constraints treat alike all that is left of `feature` within `stretch`.
  bool is_uniform(std::size_t feature, const Interval& stretch);
  /// Adds numbers that, with the values of the open features, settle what is left of the relations.
  void describe_relations(std::size_t constraint, std::vector<Value>& key) const;

 private:
  void set(std::size_t feature, ValueSet values);
  bool relations_can_be_met(std::size_t constraint);
  bool enforce(std::size_t constraint);
  bool propagate(std::size_t from);

  const Schema& schema_;
  const std::vector<Conjunction>& forbidden_;
  SearchBudget& budget_;
  std::vector<std::size_t> order_;  // Of the constraints: first those that are quick to enforce.
  std::vector<std::vector<std::size_t>> naming_;
  std::vector<ValueSet> values_;
  arithmetic::Box box_;           // From the least to the greatest of values_.
  std::vector<Condition> trail_;  // What was left before each narrowing.
  std::vector<std::size_t> settled_;
  std::vector<bool> is_settled_;
  std::optional<std::span<const std::size_t>> restored_;
  std::vector<std::size_t> open_;
  std::vector<std::size_t> related_;
};

}  // namespace querist
