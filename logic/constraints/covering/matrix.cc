// A first matrix grows a row at a time (as in AETG: Cohen et al., 1997). A solver finds a valid row
// around a combination that is still missing, and each other feature then takes the value that adds
// most new combinations. row_removal.cc makes the matrix small.
//
// A cell of many values stands in a row by one sample. Some rows need other values: those on the
// edge of a relation, and those with a combination that a relation denies to the samples. They keep
// their own values and stay in the matrix, as given rows do.

#include "querist/logic/constraints/covering/matrix.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "querist/logic/constraints/covering/edges.h"
#include "querist/logic/constraints/covering/row_removal.h"
#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/constraints/solver.h"
#include "querist/logic/error.h"

namespace querist {
namespace covering {
namespace {

struct BudgetSpent {};

constexpr std::uint64_t kStepsOfACheckpoint = 64;

class MatrixBuilder {
 public:
  MatrixBuilder(const Constraints& constraints, const Schema& schema, const CoverSettings& settings,
                SearchBudget& budget)
      : schema_(schema),
        budget_(budget),
        solver_(schema, constraints, [this] { spend(kStepsOfACheckpoint); }),
        held_(matrix_cells(constraints, schema, settings.most_values, solver_)),
        table_(held_, checked_strength(settings.strength)),
        samples_(samples_of(held_.cells(), constraints, schema, solver_)),
        constraints_(constraints, held_, samples_),
        is_pinned_(schema.size()),
        random_(settings.seed) {
    if (has_relations(constraints)) keep_to_samples(constraints);
  }

  void add_given(const Instance& row) {
    instances_.push_back(row);
    if (!row.is_complete()) {
      const auto filled = solver_.find_near(any_instance(), known_values_of(row, schema_));
      if (!filled) throw InputError("a given row breaks a constraint");
      instances_.back() = *filled;
    }
    add(cells_of(instances_.back()), true);
  }

  /// A relation on so few features, none of them wide, has its edges among the combinations.
  void add_edges(Constraints constraints) {
    std::erase_if(constraints.forbidden, [&](const Conjunction& never) {
      const std::vector<std::size_t> features = features_of(never);
      return features.size() <= table_.strength() &&
             std::ranges::none_of(features, [&](std::size_t i) { return is_wide(i); });
    });
    for (const Instance& row : edge_rows(constraints, schema_, instances_, solver_)) {
      add_as_it_is(row, {});
      ++edges_;
    }
  }

  void add_missing() {
    for (std::size_t size = 1; size <= table_.strength(); ++size) {
      MissingCombinations missing(held_, size, [this] { spend(SearchBudget::kStepsBetweenPolls); });
      while (const auto combination = missing.next()) {
        spend(schema_.size());
        const Conjunction wanted = normalised(held_.conjunction_of(*combination), schema_);
        if (!solver_.allows(wanted)) continue;
        const Instance near = any_instance();
        if (const auto found = (sampled_ ? *sampled_ : solver_).find_near(near, wanted)) {
          add(improved(cells_of(*found), *combination), false);
        } else if (const auto exact = solver_.find_near(near, wanted)) {
          add_as_it_is(*exact, *combination);
        }
      }
    }
  }

  TestMatrix shrunk(double effort) {
    TestMatrix matrix{instances_, held_count(), lower_bound(), edges_};
    put_fixed_rows_first();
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

  [[nodiscard]] bool is_wide(std::size_t feature) const {
    return held_.cells()[feature].size() < schema_[feature].value_count();
  }

  void keep_to_samples(const Constraints& constraints) {
    for (const Conjunction& never : constraints.forbidden) {
      if (never.relations.empty()) continue;
      for (const std::size_t feature : features_of(never)) is_pinned_[feature] = true;
    }
    const std::vector<bool> is_related = related_features(constraints, schema_);
    for (std::size_t i = 0; i < schema_.size(); ++i) {
      if (!is_related[i] || !is_wide(i)) continue;
      if (!sampled_) sampled_.emplace(schema_, constraints, [this] { spend(kStepsOfACheckpoint); });
      const ValueSet samples = ValueSet::of(
          {samples_.begin() + held_.first_cell(i), samples_.begin() + held_.first_cell(i + 1)});
      sampled_->forbid({{{i, ValueSet::all_of(schema_[i]) - samples}}});
    }
  }

  /// Only the features that no constraint with a relation names may change.
  void add_as_it_is(const Instance& instance, CellRow settled) {
    CellRow row = cells_of(instance);
    for (std::size_t i = 0; i < schema_.size(); ++i) {
      if (is_pinned_[i] && std::ranges::count(settled, row[i]) == 0) settled.push_back(row[i]);
    }
    std::ranges::sort(settled);
    row = improved(std::move(row), std::move(settled));
    std::vector<Value> values = instance_of(row).values();
    for (std::size_t i = 0; i < schema_.size(); ++i) {
      if (is_pinned_[i]) values[i] = instance[i];
    }
    instances_.emplace_back(std::move(values));
    add(std::move(row), true);
  }

  void put_fixed_rows_first() {
    std::vector<std::size_t> order(rows_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](std::size_t i) -> bool { return is_fixed_[i]; });
    std::vector<CellRow> rows;
    for (const std::size_t from : order) {
      if (const auto change = static_cast<std::uint16_t>(from ^ rows.size()); change != 0) {
        table_.for_each(rows_[from], HolderTable::kAnyCell,
                        [&](Holders& holders, const auto&) { holders.rows ^= change; });
      }
      rows.push_back(std::move(rows_[from]));
    }
    rows_ = std::move(rows);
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
    for (const CellNumber cell : row) values.push_back(samples_[cell]);
    return Instance(std::move(values));
  }

  void add(CellRow row, bool is_fixed) {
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
    is_fixed_.push_back(is_fixed);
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
  ConstraintSolver solver_;
  HeldCombinations held_;
  HolderTable table_;
  std::vector<Value> samples_;
  CellConstraints constraints_;
  std::optional<ConstraintSolver> sampled_;  // Allows a wide related feature just its samples.
  std::vector<bool> is_pinned_;
  Random random_;
  std::vector<CellRow> rows_;
  std::vector<bool> is_fixed_;
  std::vector<Instance> instances_;  // The fixed rows, with their own values.
  std::size_t edges_ = 0;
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
    builder.add_edges(constraints);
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
