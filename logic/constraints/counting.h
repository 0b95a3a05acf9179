#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "querist/logic/constraints/constraints.h"
#include "querist/logic/random.h"
#include "querist/logic/search_budget.h"

namespace querist {

/// The instances that constraints allow, counted exactly and numbered from 0.
class ValidInstances {
 public:
  /// Nothing where the budget is spent first. Throws Error where it would take over a gigabyte.
  static std::optional<ValidInstances> of(const Constraints& constraints, const Schema& schema,
                                          SearchBudget& budget);

  [[nodiscard]] const mpz_class& count() const { return all_.count; }
  /// For each feature, the values that some valid instance has.
  [[nodiscard]] std::vector<ValueSet> occurring_values() const;
  /// For a number below count().
  [[nodiscard]] Instance at(const mpz_class& number) const;
  /// Uniform below count(), which must not be 0.
  [[nodiscard]] mpz_class draw(Random& random) const;

 private:
  class Compiler;

  /// Every way to choose a value of each of `free`, and an instance of each of `parts`.
  struct Product {
    std::vector<Condition> free;
    std::vector<std::size_t> parts;
    mpz_class count;
  };
  /// Features that constraints tie together, split by the values of one of them.
  struct Part {
    std::vector<Product> cases;
    mpz_class count;
  };

  void fill(const Product& product, mpz_class number, std::vector<Value>& values) const;

  std::size_t feature_count_ = 0;
  std::vector<Part> parts_;
  Product all_;
};

/// For a caller with no limit on time.
mpz_class count_valid(const Constraints& constraints, const Schema& schema);

}  // namespace querist
