#pragma once

#include <gmpxx.h>

#include <memory>
#include <optional>
#include <vector>

#include "querist/logic/constraints/constraints.h"
#include "querist/logic/random.h"
#include "querist/logic/search_budget.h"

namespace querist {

/// The instances that constraints allow, counted exactly and numbered from 0. It and its copies are
/// for one thread at a time.
class ValidInstances {
 public:
  /// Nothing where the budget is spent first. Throws Error where it would take over a gigabyte, and
  /// OutOfReach where relations would take more than some seconds.
  static std::optional<ValidInstances> of(const Constraints& constraints, const Schema& schema,
                                          SearchBudget& budget);

  [[nodiscard]] const mpz_class& count() const;
  /// For each feature, the values that some valid instance has.
  [[nodiscard]] std::vector<ValueSet> occurring_values() const;
  /// For a number below count().
  [[nodiscard]] Instance at(const mpz_class& number) const;
  /// Uniform below count(), which must not be 0.
  [[nodiscard]] mpz_class draw(Random& random) const;

 private:
  class Graph;
  std::shared_ptr<Graph> graph_;
};

/// For a caller with no limit on time.
mpz_class count_valid(const Constraints& constraints, const Schema& schema);

}  // namespace querist
