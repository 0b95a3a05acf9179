#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "querist/logic/constraints/arithmetic/demand.h"
#include "querist/logic/constraints/covering/holder_table.h"
#include "querist/logic/random.h"

namespace querist::covering {

/// Constraints over rows of cells, for changes too many and too small to ask a solver about.
class CellConstraints {
 public:
  /// No condition may cover just a part of a cell. A relation is judged by the cells' `samples`,
  /// which must outlive this.
  CellConstraints(const Constraints& constraints, const HeldCombinations& numbering,
                  const std::vector<Value>& samples);

  /// Whether `row` obeys the constraints on `feature`.
  [[nodiscard]] bool allows(const CellRow& row, std::size_t feature) const;
  /// Makes `row` valid, which was so before its features `changed` took the cells of the valid
  /// `model`. It takes more cells of the model, and adds their features to `changed`.
  void mend(CellRow& row, const CellRow& model, std::vector<std::size_t>& changed,
            Random& random) const;
  /// How many constraints were looked at so far.
  [[nodiscard]] std::uint64_t looks() const { return looks_; }

 private:
  struct CellCondition {
    [[nodiscard]] bool is_met_by(const CellRow& row) const { return has[row[feature] - first]; }

    std::size_t feature = 0;
    CellNumber first = 0;
    std::vector<bool> has;
  };

  struct CellConstraint {
    std::vector<CellCondition> conditions;
    std::vector<Relation> relations;
    std::vector<std::size_t> related;  // The features of those.
  };

  [[nodiscard]] bool is_broken(std::size_t constraint, const CellRow& row) const;

  const std::vector<Value>& samples_;
  mutable arithmetic::Box box_;
  std::vector<CellConstraint> forbidden_;
  std::vector<std::vector<std::size_t>> on_cell_;  // The constraints that a cell helps to break.
  mutable std::uint64_t looks_ = 0;
};

}  // namespace querist::covering
