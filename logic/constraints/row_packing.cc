// One row at a time, as in AETG (Cohen et al., 1997): take the wanted combinations that fit
// together, then change single values while that gains more than it loses.
#include "querist/logic/constraints/row_packing.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace querist {
namespace {

constexpr int kMostSolverCallsForARow = 60;
constexpr int kClimbingPasses = 3;

class RowPacker {
 public:
  RowPacker(std::vector<WantedCombination>& wanted, const HeldCombinations& numbering,
            const AllowedRows& allowed, const RowBase& base, Random& random)
      : wanted_(wanted),
        numbering_(numbering),
        allowed_(allowed),
        base_for_(base),
        random_(random),
        is_fixed_(numbering.cells().size()),
        constraints_on_(numbering.cells().size()) {
    for (const Conjunction& never : allowed.constraints.forbidden) {
      for (const std::size_t feature : features_of(never))
        constraints_on_[feature].push_back(&never);
    }
  }

  std::optional<PackedRow> pack(std::size_t reach) {
    if (!start()) return std::nullopt;
    distance_ = distance(values_);
    reach_ = std::max(reach, distance_);
    const std::size_t offset = random_.below(wanted_.size());
    for (std::size_t i = 0; i < wanted_.size(); ++i)
      try_to_add(wanted_[(i + offset) % wanted_.size()]);
    climb();
    PackedRow packed{Instance(values_), {std::move(wanted_.back())}};
    wanted_.pop_back();
    for (WantedCombination& each : wanted_) {
      if (!each.cells.empty() && mismatches(each.cells) == 0) {
        packed.held.push_back(std::exchange(each, {}));
      }
    }
    std::erase_if(wanted_, [](const WantedCombination& each) { return each.cells.empty(); });
    return packed;
  }

 private:
  /// Builds the row around a combination, which becomes the last of the list.
  bool start() {
    for (; !wanted_.empty(); wanted_.pop_back()) {
      std::swap(wanted_[random_.below(wanted_.size())], wanted_.back());
      const Combination& first = wanted_.back().cells;
      if (!allowed_.solver.allows(numbering_.conjunction_of(first), allowed_.on)) continue;
      values_ = base_ = base_for_(first).values();
      values_ = solve_with(first)->values();
      fix(first);
      return true;
    }
    return false;
  }

  [[nodiscard]] bool has(std::uint32_t cell) const {
    const Value value = values_[numbering_.feature_of(cell)];
    return numbering_.values_of(cell).min <= value && value <= numbering_.values_of(cell).max;
  }

  [[nodiscard]] std::size_t mismatches(const Combination& cells) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(cells, [&](std::uint32_t cell) { return !has(cell); }));
  }

  [[nodiscard]] std::size_t distance(const std::vector<Value>& values) const {
    return std::inner_product(values.begin(), values.end(), base_.begin(), std::size_t{0},
                              std::plus(), std::not_equal_to());
  }

  Value value_in(std::uint32_t cell) {
    const Interval& values = numbering_.values_of(cell);
    return values.min == values.max ? values.min : random_.between(values.min, values.max);
  }

  [[nodiscard]] bool is_allowed(const std::vector<Value>& values, std::size_t changed) const {
    return std::ranges::none_of(constraints_on_[changed], [&](const Conjunction* never) {
      const auto is_met = [&](const Condition& condition) {
        return condition.matching.contains(values[condition.feature]);
      };
      return std::ranges::all_of(never->conditions, is_met) &&
             (never->relations.empty() || classify(*never, Instance(values)) == Label::kPositive);
    });
  }

  std::vector<Value> values_with(const Combination& cells) {
    std::vector<Value> values = values_;
    for (const std::uint32_t cell : cells) {
      if (!has(cell)) values[numbering_.feature_of(cell)] = value_in(cell);
    }
    return values;
  }

  std::optional<Instance> solve_with(const Combination& cells) {
    Combination all = fixed_;
    all.insert(all.end(), cells.begin(), cells.end());
    std::ranges::sort(all);
    all.erase(std::ranges::unique(all).begin(), all.end());
    return allowed_.solver.find_near(Instance(values_with(cells)), numbering_.conjunction_of(all),
                                     allowed_.on);
  }

  void fix(const Combination& cells) {
    for (const std::uint32_t cell : cells) {
      if (!is_fixed_[numbering_.feature_of(cell)]) fixed_.push_back(cell);
      is_fixed_[numbering_.feature_of(cell)] = true;
    }
  }

  /// Empties a combination that turns out to be forbidden.
  void try_to_add(WantedCombination& wanted) {
    const Combination& cells = wanted.cells;
    const auto clashes = [&](std::uint32_t c) {
      return is_fixed_[numbering_.feature_of(c)] && !has(c);
    };
    if (std::ranges::any_of(cells, clashes)) return;
    const std::size_t changes = mismatches(cells);
    if (changes == 0) return fix(cells);
    if (distance_ + changes > reach_ && reach_ < base_.size()) return;
    std::vector<Value> values = values_with(cells);
    const auto fits = [&](std::uint32_t c) { return is_allowed(values, numbering_.feature_of(c)); };
    if (!std::ranges::all_of(cells, fits)) {
      if (++solver_calls_ > kMostSolverCallsForARow) return;
      wanted.is_allowed = wanted.is_allowed ||
                          allowed_.solver.allows(numbering_.conjunction_of(cells), allowed_.on);
      if (!wanted.is_allowed) return wanted.cells.clear();
      const std::optional<Instance> repaired = solve_with(cells);
      if (!repaired) return;
      values = repaired->values();
      if (distance(values) > reach_) return;
    }
    values_ = std::move(values);
    distance_ = distance(values_);
    fix(cells);
  }

  void climb() {
    std::vector<std::vector<std::size_t>> wanted_with(numbering_.cell_count());
    std::vector<std::size_t> missing;
    for (const WantedCombination& each : wanted_) {
      for (const std::uint32_t cell : each.cells) wanted_with[cell].push_back(missing.size());
      missing.push_back(mismatches(each.cells));
    }
    std::vector<std::size_t> order(values_.size());
    std::iota(order.begin(), order.end(), 0);
    for (const std::uint32_t cell : wanted_.back().cells)
      std::erase(order, numbering_.feature_of(cell));
    AttributeSet is_wanted(values_.size());
    for (std::uint32_t cell = 0; cell < wanted_with.size(); ++cell) {
      if (!wanted_with[cell].empty()) is_wanted.insert(numbering_.feature_of(cell));
    }
    std::erase_if(order, [&](std::size_t feature) { return !is_wanted.contains(feature); });
    for (int pass = 0; pass < kClimbingPasses; ++pass) {
      random_.shuffle(order);
      for (const std::size_t feature : order) {
        if (values_[feature] == base_[feature] && distance_ >= reach_) continue;
        distance_ -= values_[feature] != base_[feature] ? 1 : 0;
        for (const std::size_t i : wanted_with[numbering_.cell_with(feature, values_[feature])])
          ++missing[i];
        for (const std::size_t i : wanted_with[choose_cell(feature, wanted_with, missing)])
          --missing[i];
        distance_ += values_[feature] != base_[feature] ? 1 : 0;
      }
    }
  }

  /// Gives `feature` the allowed cell that completes most combinations, and returns that cell.
  std::uint32_t choose_cell(std::size_t feature,
                            const std::vector<std::vector<std::size_t>>& wanted_with,
                            const std::vector<std::size_t>& missing) {
    const auto gain_of = [&](std::uint32_t cell) {
      return std::ranges::count_if(wanted_with[cell],
                                   [&](std::size_t i) { return missing[i] == 1; });
    };
    std::uint32_t best = numbering_.cell_with(feature, values_[feature]);
    auto most = gain_of(best);
    for (auto cell = numbering_.first_cell(feature); cell < numbering_.first_cell(feature + 1);
         ++cell) {
      const auto gain = gain_of(cell);
      if (gain <= most) continue;
      const Value before = std::exchange(values_[feature], value_in(cell));
      if (is_allowed(values_, feature)) {
        best = cell;
        most = gain;
      } else {
        values_[feature] = before;
      }
    }
    return best;
  }

  std::vector<WantedCombination>& wanted_;
  const HeldCombinations& numbering_;
  const AllowedRows& allowed_;
  const RowBase& base_for_;
  Random& random_;
  std::vector<Value> base_;
  std::vector<Value> values_;
  std::vector<bool> is_fixed_;
  Combination fixed_;
  std::vector<std::vector<const Conjunction*>> constraints_on_;
  std::size_t distance_ = 0;  // Of values_ from base_.
  std::size_t reach_ = 0;
  int solver_calls_ = 0;
};

}  // namespace

std::optional<PackedRow> pack_row(std::vector<WantedCombination>& wanted,
                                  const HeldCombinations& numbering, const AllowedRows& allowed,
                                  const RowBase& base, std::size_t reach, Random& random) {
  return RowPacker(wanted, numbering, allowed, base, random).pack(reach);
}

Instance random_instance(const Schema& schema, Random& random) {
  std::vector<Value> values;
  for (const Feature& feature : schema) values.push_back(random.between(feature.min, feature.max));
  return Instance(std::move(values));
}

}  // namespace querist
