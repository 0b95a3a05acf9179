#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "querist/logic/constraints/constraints.h"
#include "querist/logic/search_budget.h"

// Test matrices: valid instances that hold every valid combination of a few values.
namespace querist {

inline constexpr std::size_t kMostCoverStrength = 6;

struct CoverSettings {
  std::size_t strength = 2;  ///< The values in a combination; at most one of each feature is used.
  /// An ordered feature with more values is covered just at its ends, at its middle, on both sides
  /// of each border of a constraint, and once between any two of those. Under a relation, its
  /// ends are also those that it can really reach.
  std::uint64_t most_values = 100;
  double effort = 1;  ///< Scales the steps spent on removing rows. Steps, so that runs repeat.
  std::uint64_t seed = 0;
};

struct TestMatrix {
  std::vector<Instance> rows;      ///< The given ones first.
  std::uint64_t combinations = 0;  ///< The valid ones, all of which the rows hold.
  std::uint64_t lower_bound = 0;   ///< No matrix has fewer rows.
  std::size_t edges = 0;           ///< The rows that were added to lie on an edge of a relation.
};

/// Each `given` row is valid, or has unknown values that can be filled in so that it is. Where the
/// budget is spent, the result is the smallest whole matrix so far, if there is one. Throws
/// InputError past the limits on combinations and rows.
std::optional<TestMatrix> covering_matrix(const Constraints& constraints, const Schema& schema,
                                          const std::vector<Instance>& given,
                                          const CoverSettings& settings, SearchBudget& budget);

/// Tells `report` of each valid combination that none of the valid and complete `rows` holds, until
/// the budget is spent. Returns how many they hold. Throws as above.
std::uint64_t find_missing(const Constraints& constraints, const Schema& schema,
                           const std::vector<Instance>& rows, const CoverSettings& settings,
                           SearchBudget& budget,
                           const std::function<void(const Conjunction&)>& report);

}  // namespace querist
