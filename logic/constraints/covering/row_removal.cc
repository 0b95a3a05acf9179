// Shrinks a matrix by local search (as TCA and FastCA do: Lin et al., 2015 and 2019). It drops the
// row that is needed least, and then writes each combination that was lost into the row where that
// loses least, until none is missing. Combinations gain weight while they are missing, which drives
// the search out of dead ends. Every row stays valid: a lost combination remembers the row that
// held it, and a row that would break a constraint takes more of that one's values.

#include "querist/logic/constraints/covering/row_removal.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <utility>

namespace querist::covering {
namespace {

class RowRemoval {
 public:
  RowRemoval(std::vector<CellRow> rows, HolderTable& table, const HeldCombinations& numbering,
             const CellConstraints& constraints, const RemovalSettings& settings, Random& random)
      : rows_(std::move(rows)),
        table_(table),
        numbering_(numbering),
        constraints_(constraints),
        settings_(settings),
        random_(random),
        strength_(table.strength()),
        columns_(numbering.cells().size(), std::vector<Place>(rows_.size())) {
    for (std::size_t row = settings.fixed_rows; row < rows_.size(); ++row) free_.push_back(row);
  }

  std::vector<CellRow> run(SearchBudget& budget) {
    std::vector<CellRow> best = rows_;
    for (const std::size_t row : free_) {
      if (!budget.spend(SearchBudget::kStepsBetweenPolls)) return best;
      weigh(row);
    }
    const double most_work = static_cast<double>(work()) + (settings_.effort * kWork);
    std::uint64_t last_success = 0;
    for (std::uint64_t done = work(); static_cast<double>(done) < most_work; ++step_) {
      if (lost_.empty()) {
        best = live_rows();
        if (free_.empty() || best.size() <= settings_.fewest_rows) return best;
        drop_least_needed_row();
        last_success = step_;
      } else if (free_.empty() ||
                 static_cast<double>(step_ - last_success) > settings_.effort * kPatience) {
        break;
      } else {
        regain(lost_[random_.below(lost_.size())]);
      }
      const std::uint64_t before = std::exchange(done, work());
      if (!budget.spend(done - before)) break;
    }
    return lost_.empty() ? live_rows() : best;
  }

 private:
  /// A few seconds.
  static constexpr double kWork = 6e8;
  /// In a larger table most visits wait for memory.
  static constexpr std::size_t kCachedCombinations = 2'000'000;
  /// The steps after which a row counts as needed.
  static constexpr double kPatience = 1e5;
  /// The rows that lose least, which are then mended and judged by their gains too.
  static constexpr std::size_t kCandidates = 10;
  /// The steps for which a cell stays, so that a change is not simply undone.
  static constexpr std::uint64_t kTabu = 3;

  struct Place {
    CellNumber cell = 0;
    std::int64_t loss =
        0;  // The weight of the combinations with this cell that only its row holds.
    std::uint64_t stays_until = 0;
  };
  struct Lost {
    Holders* holders;
    CellTuple cells;
    std::shared_ptr<const CellRow> model;
  };

  [[nodiscard]] std::uint64_t work() const {
    const std::uint64_t visit_cost = table_.all().size() > kCachedCombinations ? 3 : 1;
    return (table_.visits() * visit_cost) + constraints_.looks() + own_work_;
  }

  void add_loss(std::size_t row, const CellTuple& cells, std::int64_t weight) {
    for (std::size_t i = 0; i < strength_; ++i) {
      columns_[numbering_.feature_of(cells[i])][row].loss += weight;
    }
  }

  void weigh(std::size_t row) {
    for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i][row].cell = rows_[row][i];
    table_.for_each(rows_[row], HolderTable::kAnyCell, [&](Holders& holders, const auto& cells) {
      if (holders.count == 1) add_loss(row, cells, holders.weight);
    });
  }

  void hold(std::size_t row, std::span<const CellNumber> within, std::size_t pivot) {
    table_.for_each(within, pivot, [&](Holders& holders, const CellTuple& cells) {
      if (holders.count == 0) add_loss(row, cells, holders.weight);
      if (holders.count == 1) add_loss(holders.rows, cells, -holders.weight);
      ++holders.count;
      holders.rows ^= static_cast<std::uint16_t>(row);
    });
  }

  void release(std::size_t row, std::span<const CellNumber> within, std::size_t pivot,
               const std::shared_ptr<const CellRow>& model) {
    table_.for_each(within, pivot, [&](Holders& holders, const CellTuple& cells) {
      --holders.count;
      holders.rows ^= static_cast<std::uint16_t>(row);
      if (holders.count == 1) add_loss(holders.rows, cells, holders.weight);
      if (holders.count != 0) return;
      add_loss(row, cells, -holders.weight);
      lost_.push_back({&holders, cells, model});
    });
  }

  std::vector<CellRow> live_rows() {
    std::vector<CellRow> live(rows_.begin(),
                              rows_.begin() + static_cast<std::ptrdiff_t>(settings_.fixed_rows));
    for (const std::size_t row : free_) live.push_back(rows_[row]);
    own_work_ += live.size() * (columns_.size() + 10);
    return live;
  }

  void drop_least_needed_row() {
    const auto least = std::ranges::min_element(free_, {}, [&](std::size_t row) {
      std::int64_t loss = 0;
      for (const std::vector<Place>& column : columns_) loss += column[row].loss;
      return loss;
    });
    release(*least, rows_[*least], HolderTable::kAnyCell,
            std::make_shared<const CellRow>(rows_[*least]));
    free_.erase(least);
  }

  /// Leaves in candidates_ the rows that lose least by taking `cells`; among equals, any.
  void choose_candidates(const CellTuple& cells) {
    std::array<const Place*, kMostCoverStrength> columns{};
    for (std::size_t i = 0; i < strength_; ++i) {
      columns[i] = columns_[numbering_.feature_of(cells[i])].data();
    }
    candidates_.clear();
    std::int64_t worst = std::numeric_limits<std::int64_t>::max();
    std::size_t at = random_.below(free_.size());
    for (std::size_t left = free_.size(); left > 0 && worst > 0; --left, ++own_work_) {
      at = at + 1 == free_.size() ? 0 : at + 1;
      const std::size_t row = free_[at];
      std::int64_t loss = 0;
      for (std::size_t i = 0; i < strength_; ++i) {
        const Place& place = columns[i][row];
        loss += place.cell != cells[i] ? place.loss : 0;
      }
      if (loss >= worst) continue;
      const auto later = std::ranges::upper_bound(candidates_, loss, {}, &Candidate::first);
      candidates_.insert(later, {loss, row});
      if (candidates_.size() > kCandidates) candidates_.pop_back();
      if (candidates_.size() == kCandidates) worst = candidates_.back().first;
    }
  }

  /// Makes trial_ the valid row near `row` that holds `wanted`, and returns what that is worth.
  std::int64_t try_in(std::size_t row, const Lost& wanted) {
    constexpr std::int64_t kTabuPenalty = std::int64_t{1} << 50;
    trial_ = rows_[row];
    changed_.clear();
    for (std::size_t i = 0; i < strength_; ++i) {
      const std::size_t feature = numbering_.feature_of(wanted.cells[i]);
      if (std::exchange(trial_[feature], wanted.cells[i]) != wanted.cells[i]) {
        changed_.push_back(feature);
      }
    }
    constraints_.mend(trial_, *wanted.model, changed_, random_);
    std::int64_t worth = 0;
    bool is_tabu = false;
    for (const std::size_t feature : changed_) {
      worth -= columns_[feature][row].loss;
      is_tabu = is_tabu || columns_[feature][row].stays_until > step_;
    }
    for (const Lost& each : lost_) {
      std::size_t i = 0;
      while (i < strength_ && trial_[numbering_.feature_of(each.cells[i])] == each.cells[i]) ++i;
      if (i == strength_) worth += each.holders->weight;
    }
    own_work_ += lost_.size() + 20;
    return is_tabu ? worth - kTabuPenalty : worth;
  }

  void regain(const Lost& wanted) {
    choose_candidates(wanted.cells);
    std::int64_t best_worth = std::numeric_limits<std::int64_t>::min();
    std::size_t best_row = 0;
    for (const auto& [loss, row] : candidates_) {
      const std::int64_t worth = try_in(row, wanted);
      if (worth <= best_worth) continue;
      best_worth = worth;
      best_row = row;
      best_trial_.swap(trial_);
    }
    replace(best_row, best_trial_);
    std::erase_if(lost_, [](const Lost& each) { return each.holders->count > 0; });
    for (const Lost& each : lost_) {
      if (each.holders->weight < std::numeric_limits<std::uint16_t>::max()) ++each.holders->weight;
    }
  }

  /// Visits a combination with several changed cells just for the last of them.
  void replace(std::size_t row, const CellRow& cells) {
    const auto before = std::make_shared<const CellRow>(rows_[row]);
    trial_ = cells;
    for (std::size_t feature = cells.size(); feature-- > 0;) {
      if (cells[feature] == (*before)[feature]) continue;
      hold(row, trial_, feature);
      release(row, rows_[row], feature, before);
      trial_.erase(trial_.begin() + static_cast<std::ptrdiff_t>(feature));
      rows_[row].erase(rows_[row].begin() + static_cast<std::ptrdiff_t>(feature));
      columns_[feature][row].cell = cells[feature];
      columns_[feature][row].stays_until = step_ + kTabu;
    }
    rows_[row] = cells;
  }

  using Candidate = std::pair<std::int64_t, std::size_t>;  // A loss, and a row.

  std::vector<CellRow> rows_;
  HolderTable& table_;
  const HeldCombinations& numbering_;
  const CellConstraints& constraints_;
  const RemovalSettings& settings_;
  Random& random_;
  std::size_t strength_;
  std::vector<std::vector<Place>> columns_;  // By feature, and then by row.
  std::vector<std::size_t> free_;            // The rows that are neither fixed nor dropped.
  std::vector<Lost> lost_;
  std::vector<Candidate> candidates_;
  CellRow trial_;
  CellRow best_trial_;
  std::vector<std::size_t> changed_;
  std::uint64_t step_ = 0;
  std::uint64_t own_work_ = 0;
};

}  // namespace

std::vector<CellRow> with_fewer_rows(std::vector<CellRow> rows, HolderTable& table,
                                     const HeldCombinations& numbering,
                                     const CellConstraints& constraints,
                                     const RemovalSettings& settings, Random& random,
                                     SearchBudget& budget) {
  return RowRemoval(std::move(rows), table, numbering, constraints, settings, random).run(budget);
}

}  // namespace querist::covering
