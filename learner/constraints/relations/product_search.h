#pragma once

#include <span>
#include <vector>

#include "querist/learner/constraints/relations/term.h"
#include "querist/logic/random.h"

namespace querist::constraints {

struct KnownCases;

/// Looks for a formula for a border that none of the usual shapes fits, from yes and no alone: a
/// product of sums, such as `(x * y + 2) * (z + 3 * w)`, against a limit.
class ProductSearch {
 public:
  /// Factors, each a list of summands over the features.
  using Product = std::vector<std::vector<Polynomial::Summand>>;

  /// Looks for products that part the refusals at `places` from the positives, and goes on from
  /// where the last search on any of `features` ended. False if it finds none within
  /// this many coolings, each of some thousand formulas.
  bool search(const KnownCases& cases, std::span<const std::size_t> places,
              const std::vector<std::size_t>& features, std::size_t coolings);

  /// What the searches found. Like any term, each must still be held against the answers.
  [[nodiscard]] std::vector<NumberTerm> terms() const;

 private:
  struct Border {
    std::vector<std::size_t> features;
    Product best;
    std::vector<NumberTerm> terms;
  };

  std::vector<Border> borders_;
  Random random_{0};
};

}  // namespace querist::constraints
