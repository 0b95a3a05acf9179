// A first matrix grows a row at a time (as in AETG: Cohen et al., 1997). A solver finds a valid row
// around a combination that is still missing, and each other feature then takes the value that adds
// most new combinations. row_removal.cc makes the matrix small.

#include "querist/logic/constraints/covering/matrix.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "querist/logic/constraints/covering/row_removal.h"
#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/constraints/solver.h"
#include "querist/logic/error.h"

namespace querist {
namespace covering {
namespace {

struct BudgetSpent {};

class MatrixBuilder {
 public:
  MatrixBuilder(const Constraints& constraints, const Schema& schema, const CoverSettings& settings,
                SearchBudget& budget)
      : schema_(schema),
        budget_(budget),
        held_(cells_to_cover(schema, constraints, settings.most_values, 2)),
        table_(held_, checked_strength(settings.strength)),
        constraints_(constraints, held_),
        solver_(schema, constraints, [this] { spend(1); }),
        random_(settings.seed) {}

  void add_given(const Instance& row) {
    instances_.push_back(row);
    if (!row.is_complete()) {
      const auto filled = solver_.find_near(any_instance(), known_values_of(row, schema_));
      if (!filled) throw InputError("a given row breaks a constraint");
      instances_.back() = *filled;
    }
    add(cells_of(instances_.back()));
  }

  void add_missing() {
    for (std::size_t size = 1; size <= table_.strength(); ++size) {
      MissingCombinations missing(held_, size, [this] { spend(SearchBudget::kStepsBetweenPolls); });
      while (const auto combination = missing.next()) {
        spend(schema_.size());
        const Conjunction wanted = normalised(held_.conjunction_of(*combination), schema_);
        if (!solver_.allows(wanted)) continue;
        if (const auto found = solver_.find_near(any_instance(), wanted)) {
          add(improved(cells_of(*found), *combination));
        }
      }
    }
  }

  TestMatrix shrunk(double effort) {
    TestMatrix matrix{instances_, held_count(), lower_bound()};
    const std::vector<CellRow> rows =
        with_fewer_rows(std::move(rows_), table_, held_, constraints_,
                        {instances_.size(), matrix.lower_bound, effort}, random_, budget_);
    for (std::size_t i = instances_.size(); i < rows.size(); ++i) {
      matrix.rows.push_back(instance_of(rows[i]));
    }
    return matrix;
  }

  [[nodiscard]] std::uint64_t held_count() const {
    return static_cast<std::uint64_t>(
        std::ranges::count_if(table_.all(), [](const Holders& each) { return each.count > 0; }));
  }

  /// Reports what the rows after the given ones hold first, which is all that those miss.
  void report_missing(const std::function<void(const Conjunction&)>& report) {
    on_new_ = [&](const CellTuple& cells) {
      spend(schema_.size());
      const auto size = static_cast<std::ptrdiff_t>(table_.strength());
      report(held_.conjunction_of({cells.begin(), cells.begin() + size}));
    };
    add_missing();
  }

 private:
  [[nodiscard]] std::size_t checked_strength(std::size_t strength) const {
    strength = std::min(strength, schema_.size());
    if (strength == 0 || strength > kMostCoverStrength) {
      throw InputError(fmt::format("the strength goes from 1 to {}", kMostCoverStrength));
    }
    if (held_.count(strength) > kMostCombinations) {
      throw InputError(fmt::format(
          "there are {:.0f} combinations of {} values, past the limit of {:.0f}; lower the "
          "strength, or declare fewer features or values",
          held_.count(strength), strength, kMostCombinations));
    }
    return strength;
  }

  void spend(std::uint64_t steps) {
    if (!budget_.spend(steps)) throw BudgetSpent{};
  }

  Instance any_instance() {
    CellRow row;
    for (std::size_t i = 0; i < schema_.size(); ++i) {
      row.push_back(held_.first_cell(i) +
                    static_cast<CellNumber>(random_.below(held_.cells()[i].size())));
    }
    return instance_of(row);
  }

  [[nodiscard]] CellRow cells_of(const Instance& instance) const {
    CellRow row;
    for (std::size_t i = 0; i < schema_.size(); ++i) row.push_back(held_.cell_with(i, instance[i]));
    return row;
  }

  [[nodiscard]] Instance instance_of(const CellRow& row) const {
    std::vector<Value> values;
    for (const CellNumber cell : row) {
      values.push_back(std::midpoint(held_.values_of(cell).min, held_.values_of(cell).max));
    }
    return Instance(std::move(values));
  }

  void add(CellRow row) {
    if (rows_.size() == kMostRows) {
      throw InputError(
          fmt::format("the matrix would have more than {} rows, which is the limit; "
                      "lower the strength, or declare fewer values",
                      kMostRows));
    }
    const std::uint64_t before = table_.visits();
    table_.for_each(row, HolderTable::kAnyCell, [&](Holders& holders, const CellTuple& cells) {
      if (holders.count++ == 0 && on_new_) on_new_(cells);
      holders.rows ^= static_cast<std::uint16_t>(rows_.size());
    });
    held_.add(instance_of(row));
    rows_.push_back(std::move(row));
    spend(table_.visits() - before);
  }

  CellRow improved(CellRow row, CellRow settled) {
    std::vector<std::size_t> features(schema_.size());
    std::iota(features.begin(), features.end(), 0);
    random_.shuffle(features);
    for (const std::size_t feature : features) {
      const auto place = std::ranges::lower_bound(settled, row[feature]);
      if (place != settled.end() && *place == row[feature]) continue;
      const auto pivot = static_cast<std::size_t>(place - settled.begin());
      settled.insert(place, row[feature]);
      row[feature] = settled[pivot] = best_cell(row, feature, settled, pivot);
    }
    return row;
  }

  /// Tries each cell of `feature` in `row`, and at the place `pivot` among the `settled` ones.
  CellNumber best_cell(CellRow& row, std::size_t feature, CellRow& settled, std::size_t pivot) {
    CellNumber best = row[feature];
    std::size_t best_gain = 0;
    std::uint64_t ties = 0;
    for (CellNumber cell = held_.first_cell(feature); cell < held_.first_cell(feature + 1);
         ++cell) {
      row[feature] = settled[pivot] = cell;
      if (!constraints_.allows(row, feature)) continue;
      std::size_t gain = 0;
      table_.for_each(settled, pivot,
                      [&](const Holders& holders, const auto&) { gain += holders.count == 0; });
      if (gain > best_gain) ties = 0;
      if (gain < best_gain || random_.below(++ties) != 0) continue;
      best = cell;
      best_gain = gain;
    }
    return best;
  }

  /// The most combinations that some features have among them: each takes a row of its own.
  [[nodiscard]] std::uint64_t lower_bound() const {
    BoundSearch search{std::vector<std::size_t>(schema_.size())};
    std::iota(search.features.begin(), search.features.end(), 0);
    std::ranges::stable_sort(search.features, std::greater(),
                             [&](std::size_t feature) { return held_.cells()[feature].size(); });
    raise_bound(search, 0, table_.strength(), std::vector<std::uint64_t>(rows_.size()), 1);
    return search.most;
  }

  struct BoundSearch {
    std::vector<std::size_t> features;  // The widest first.
    std::uint64_t most = 0;
    std::uint64_t work = 0;
  };

  /// `codes` has each row's cells of the features so far, as a number below `range`.
  void raise_bound(BoundSearch& search, std::size_t first, std::size_t wanted,
                   std::vector<std::uint64_t> codes, std::uint64_t range) const {
    constexpr std::uint64_t kMostWork = 2'000'000;
    if (wanted == 0) {
      std::ranges::sort(codes);
      search.most =
          std::max<std::uint64_t>(search.most, codes.size() - std::ranges::unique(codes).size());
      return;
    }
    for (; first + wanted <= search.features.size() && search.work < kMostWork; ++first) {
      std::uint64_t possible = range;
      for (std::size_t i = 0; i < wanted; ++i)
        possible *= held_.cells()[search.features[first + i]].size();
      if (possible <= search.most) return;
      const std::size_t feature = search.features[first];
      std::vector<std::uint64_t> longer = codes;
      for (std::size_t i = 0; i < rows_.size(); ++i) {
        longer[i] += range * (rows_[i][feature] - held_.first_cell(feature));
      }
      search.work += rows_.size() + 1;
      raise_bound(search, first + 1, wanted - 1, std::move(longer),
                  range * held_.cells()[feature].size());
    }
  }

  const Schema& schema_;
  SearchBudget& budget_;
  HeldCombinations held_;
  HolderTable table_;
  CellConstraints constraints_;
  ConstraintSolver solver_;
  Random random_;
  std::vector<CellRow> rows_;
  std::vector<Instance> instances_;  // The given rows, with their own values.
  std::function<void(const CellTuple&)> on_new_;
};

}  // namespace
}  // namespace covering

std::optional<TestMatrix> covering_matrix(const Constraints& constraints, const Schema& schema,
                                          const std::vector<Instance>& given,
                                          const CoverSettings& settings, SearchBudget& budget) {
  try {
    covering::MatrixBuilder builder(constraints, schema, settings, budget);
    for (const Instance& row : given) builder.add_given(row);
    builder.add_missing();
    return builder.shrunk(settings.effort);
  } catch (const covering::BudgetSpent&) {
    return std::nullopt;
  }
}

std::uint64_t find_missing(const Constraints& constraints, const Schema& schema,
                           const std::vector<Instance>& rows, const CoverSettings& settings,
                           SearchBudget& budget,
                           const std::function<void(const Conjunction&)>& report) {
  std::uint64_t held = 0;
  try {
    covering::MatrixBuilder builder(constraints, schema, settings, budget);
    for (const Instance& row : rows) builder.add_given(row);
    held = builder.held_count();
    builder.report_missing(report);
  } catch (const covering::BudgetSpent&) {
    return held;
  }
  return held;
}

}  // namespace querist
