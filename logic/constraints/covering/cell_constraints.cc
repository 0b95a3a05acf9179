#include "querist/logic/constraints/covering/cell_constraints.h"

#include <algorithm>

namespace querist::covering {

CellConstraints::CellConstraints(const Constraints& constraints, const HeldCombinations& numbering)
    : on_cell_(numbering.cell_count()) {
  for (const Conjunction& never : constraints.forbidden) {
    if (never.empty) continue;
    std::vector<CellCondition>& conditions = forbidden_.emplace_back();
    for (const auto& [feature, allowed] : never.conditions) {
      conditions.push_back({feature, numbering.first_cell(feature)});
      for (CellNumber cell = numbering.first_cell(feature);
           cell < numbering.first_cell(feature + 1); ++cell) {
        const bool is_met = allowed.contains(numbering.values_of(cell).min);
        conditions.back().has.push_back(is_met);
        if (is_met) on_cell_[cell].push_back(forbidden_.size() - 1);
      }
    }
  }
}

bool CellConstraints::is_broken(std::size_t constraint, const CellRow& row) const {
  ++looks_;
  return std::ranges::all_of(forbidden_[constraint],
                             [&](const CellCondition& each) { return each.is_met_by(row); });
}

bool CellConstraints::allows(const CellRow& row, std::size_t feature) const {
  return std::ranges::none_of(on_cell_[row[feature]],
                              [&](std::size_t constraint) { return is_broken(constraint, row); });
}

void CellConstraints::mend(CellRow& row, const CellRow& model, std::vector<std::size_t>& changed,
                           Random& random) const {
  for (std::size_t next = 0; next < changed.size(); ++next) {
    for (const std::size_t constraint : on_cell_[row[changed[next]]]) {
      if (!is_broken(constraint, row)) continue;
      std::size_t feature = 0;
      std::uint64_t ways_out = 0;
      for (const CellCondition& each : forbidden_[constraint]) {
        if (!each.is_met_by(model) && random.below(++ways_out) == 0) feature = each.feature;
      }
      row[feature] = model[feature];
      changed.push_back(feature);
    }
  }
}

}  // namespace querist::covering
