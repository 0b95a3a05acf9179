#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "querist/logic/constraints/cells.h"
#include "querist/logic/sat/sat_solver.h"

namespace querist {

/// Cells of different features, by their numbers in a HeldCombinations, ascending.
using Combination = std::vector<std::uint32_t>;

/// Which combinations of cells some row holds. Each cell has a bit for each row, so the memory does
/// not depend on the size of the combinations.
class HeldCombinations {
 public:
  using Word = std::uint64_t;

  explicit HeldCombinations(Cells cells);

  void add(const Instance& row);
  /// Makes it hold `rows`, cut into `cells`. The rows that it holds must be the first of them.
  void catch_up(const Cells& cells, std::span<const Instance> rows);

  [[nodiscard]] const Cells& cells() const { return cells_; }
  [[nodiscard]] std::uint32_t cell_count() const { return starts_.back(); }
  /// The cells of a feature have the numbers from its first to the next feature's first.
  [[nodiscard]] std::uint32_t first_cell(std::size_t feature) const { return starts_[feature]; }
  [[nodiscard]] std::uint32_t cell_with(std::size_t feature, Value value) const;
  [[nodiscard]] std::size_t feature_of(std::uint32_t cell) const { return features_[cell]; }
  [[nodiscard]] const Interval& values_of(std::uint32_t cell) const {
    return cells_[features_[cell]][cell - starts_[features_[cell]]];
  }
  /// Bit i says whether the row that was added i-th has the cell.
  [[nodiscard]] const std::vector<Word>& rows_with(std::uint32_t cell) const { return rows_[cell]; }
  /// The rows that meet `condition`, which must cut no cell.
  [[nodiscard]] AttributeSet rows_with(const Condition& condition) const;
  [[nodiscard]] std::size_t row_count() const { return row_count_; }

  [[nodiscard]] bool is_held(std::span<const std::uint32_t> combination) const;
  [[nodiscard]] Conjunction conjunction_of(const Combination& combination) const;
  /// How many combinations of `size` cells there are, held or not.
  [[nodiscard]] double count(std::size_t size) const;

 private:
  Cells cells_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::size_t> features_;
  std::vector<std::vector<Word>> rows_;
  std::size_t row_count_ = 0;
};

/// Goes through the combinations of one size that no row holds, though each smaller part is held.
/// Rows may be added on the way.
class MissingCombinations {
 public:
  MissingCombinations(const HeldCombinations& held, std::size_t size,
                      SatSolver::Checkpoint checkpoint = {});

  std::optional<Combination> next();

 private:
  bool find_last_cell();
  [[nodiscard]] bool has_held_parts() const;

  const HeldCombinations& held_;
  std::size_t size_;
  SatSolver::Checkpoint checkpoint_;
  Combination at_{0};  // All but the last are held together; the last is the next to try.
};

/// The greatest t, up to `most`, such that a row holds every combination of up to t values that
/// `constraints` allow. A size with more than `most_combinations` is not looked at.
std::size_t strength_of(std::span<const Instance> rows, const Constraints& constraints,
                        const Schema& schema, std::size_t most, double most_combinations);

}  // namespace querist
