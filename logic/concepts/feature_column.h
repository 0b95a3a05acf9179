#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "querist/logic/instance.h"
#include "querist/logic/value_set.h"

namespace querist {

/// Some rows of a table, by their places.
using RowSet = AttributeSet;

/// The values of one feature in the rows of a table. With few distinct values it works on a set of
/// rows for each, 64 rows at a time; with many it goes row by row.
class FeatureColumn {
 public:
  FeatureColumn(std::span<const Example> rows, std::size_t feature);

  /// Distinct and ascending, so kUnknownValue is first if it occurs.
  [[nodiscard]] const std::vector<Value>& values() const { return values_; }
  /// For each of values(), how many of `rows` have it.
  [[nodiscard]] std::vector<std::size_t> counts(const RowSet& rows) const;
  /// Those of values() that `rows` have.
  [[nodiscard]] std::vector<Value> values_in(const RowSet& rows) const;
  /// Those of `rows` whose value is known and allowed.
  [[nodiscard]] RowSet inside(RowSet rows, const ValueSet& allowed) const;
  /// The steps of a SearchBudget that one of these calls takes at most.
  [[nodiscard]] std::uint64_t cost() const;

 private:
  std::vector<Value> values_;
  std::vector<RowSet> rows_with_;      // For each value; empty where there are many.
  std::vector<std::uint32_t> places_;  // Otherwise, for each row, its place in values_.
};

}  // namespace querist
