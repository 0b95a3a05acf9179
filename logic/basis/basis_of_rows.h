#pragma once

#include <span>
#include <vector>

#include "querist/logic/basis/premise_search.h"
#include "querist/logic/limits.h"

namespace querist {

struct BasisOptions {
  SearchLimits limits;
  std::size_t max_rules = limits::kRules;
  /// Rules that the rows obey. The basis has just what they don't entail.
  HornTheory background;
};

struct RowBasis {
  HornTheory rules;  ///< In the order of canonical_basis().
  /// Whether `max_rules`, `max_work` or `should_stop` cut it short. Each rule that was found is one
  /// of the basis all the same.
  bool truncated = false;
};

/// The canonical basis of the rules that every row obeys; a premise that no row has concludes
/// `false`. `max_premise` and `min_support` select among its rules.
RowBasis basis_of_rows(std::size_t attributes, std::span<const AttributeSet> rows,
                       const BasisOptions& options = {});

/// What each row has for certain: an unknown value counts as false.
std::vector<AttributeSet> true_attributes_of(std::span<const Example> rows);

}  // namespace querist
