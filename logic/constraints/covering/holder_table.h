#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "querist/logic/constraints/combinations.h"
#include "querist/logic/constraints/covering/matrix.h"

namespace querist::covering {

inline constexpr std::size_t kMostRows = 65'000;
inline constexpr double kMostCombinations = 1e8;

/// As a HeldCombinations numbers them.
using CellNumber = std::uint32_t;
/// A cell of each feature.
using CellRow = std::vector<CellNumber>;
/// Ascending; as many as the strength are used.
using CellTuple = std::array<CellNumber, kMostCoverStrength>;

struct Holders {
  std::uint16_t count = 0;
  std::uint16_t rows = 0;    ///< Their numbers under xor, which names the row where it is alone.
  std::uint16_t weight = 1;  ///< Grows while the search fails to hold the combination.
};

/// For each combination of `strength` cells, the rows that hold it. A combination's place is a sum
/// with a term for each of its cells, so that those of one row are visited at an addition each.
class HolderTable {
 public:
  static constexpr std::size_t kAnyCell = std::numeric_limits<std::size_t>::max();

  HolderTable(const HeldCombinations& numbering, std::size_t strength)
      : strength_(strength), terms_(strength, std::vector<std::size_t>(numbering.cell_count())) {
    std::vector<std::size_t> earlier(strength + 1);  // By size, over the features so far.
    earlier[0] = 1;
    for (CellNumber cell = 0; cell < numbering.cell_count();) {
      const CellNumber end = numbering.first_cell(numbering.feature_of(cell) + 1);
      for (std::size_t size = strength; size > 0; --size) {
        for (CellNumber each = cell; each < end; ++each) {
          terms_[size - 1][each] = earlier[size];
          earlier[size] += earlier[size - 1];
        }
      }
      cell = end;
    }
    holders_.resize(earlier[strength]);
  }

  [[nodiscard]] std::size_t strength() const { return strength_; }
  [[nodiscard]] const std::vector<Holders>& all() const { return holders_; }
  /// How many combinations were visited so far.
  [[nodiscard]] std::uint64_t visits() const { return visits_; }

  /// Calls `visit(Holders&, const CellTuple&)` for each combination of the ascending `cells` that
  /// has the one at the place `pivot`, or for all.
  template <typename Visit>
  void for_each(std::span<const CellNumber> cells, std::size_t pivot, Visit visit) {
    CellTuple chosen{};
    descend(cells, strength_ - 1, pivot, holders_.data(), chosen, visit);
  }

  Holders& of(const CellTuple& cells) {
    std::size_t place = 0;
    for (std::size_t i = 0; i < strength_; ++i) place += terms_[i][cells[i]];
    return holders_[place];
  }

 private:
  template <typename Visit>
  void descend(std::span<const CellNumber> cells, std::size_t level, std::size_t pivot,
               Holders* base, CellTuple& chosen, Visit& visit) {
    if (level == 0) {
      if (pivot != kAnyCell) cells = cells.subspan(pivot, 1);
      visits_ += cells.size();
      for (const CellNumber cell : cells) {
        chosen[0] = cell;
        visit(base[cell], chosen);
      }
      return;
    }
    const std::size_t* terms = terms_[level].data();
    for (std::size_t i = pivot != kAnyCell && pivot > level ? pivot : level; i < cells.size();
         ++i) {
      chosen[level] = cells[i];
      if (level == 1 && pivot != kAnyCell && i != pivot) {
        ++visits_;
        chosen[0] = cells[pivot];
        visit(base[terms[cells[i]] + cells[pivot]], chosen);
      } else {
        descend(cells.first(i), level - 1, i == pivot ? kAnyCell : pivot, base + terms[cells[i]],
                chosen, visit);
      }
    }
  }

  std::size_t strength_;
  std::vector<std::vector<std::size_t>> terms_;  // By a cell's place in its combination.
  std::vector<Holders> holders_;
  std::uint64_t visits_ = 0;
};

}  // namespace querist::covering
