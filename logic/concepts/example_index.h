#pragma once

#include <vector>

#include "querist/logic/concepts/conjunction.h"
#include "querist/logic/concepts/feature_column.h"
#include "querist/logic/table.h"

namespace querist {

struct Cover {
  RowSet positives;
  RowSet negatives;
};

/// A table as a conjunctive language sees it, indexed for searches among concepts. A row whose
/// label is unknown is in no set of rows. An unknown value meets no condition, so a concept covers
/// a row only if it does whatever that value is.
class ExampleIndex {
 public:
  /// Throws InputError for the unbiased language.
  ExampleIndex(Table table, Language language);

  [[nodiscard]] const Schema& schema() const { return table_.schema; }
  [[nodiscard]] const std::vector<Example>& rows() const { return table_.rows; }
  [[nodiscard]] Language language() const { return language_; }
  [[nodiscard]] const RowSet& positives() const { return positives_; }
  [[nodiscard]] const RowSet& negatives() const { return negatives_; }
  [[nodiscard]] RowSet labelled() const { return positives_ | negatives_; }
  [[nodiscard]] const FeatureColumn& column(std::size_t feature) const { return columns_[feature]; }
  /// The steps of a SearchBudget for one pass over every column.
  [[nodiscard]] std::uint64_t cost() const { return cost_; }

  /// The rows that `conjunction` covers. Their number is its support.
  [[nodiscard]] RowSet extent(const Conjunction& conjunction) const;
  [[nodiscard]] Cover cover(const Conjunction& conjunction) const;

  /// The least general generalisation of `rows`; the empty concept where there are none.
  [[nodiscard]] Conjunction lgg(const RowSet& rows) const;
  /// What the LGG of one or more rows allows of one feature.
  [[nodiscard]] ValueSet lgg(const RowSet& rows, std::size_t feature) const;
  /// The LGG of the extent. A concept is closed if it is its own closure.
  [[nodiscard]] Conjunction closure(const Conjunction& conjunction) const {
    return lgg(extent(conjunction));
  }

  /// A concept with the same extent and no condition that it can do without.
  [[nodiscard]] Conjunction abridged(const Conjunction& conjunction) const;

 private:
  Table table_;
  Language language_;
  RowSet positives_;
  RowSet negatives_;
  std::vector<FeatureColumn> columns_;
  std::uint64_t cost_ = 1;
};

}  // namespace querist
