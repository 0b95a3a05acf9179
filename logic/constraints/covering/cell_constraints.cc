#include "querist/logic/constraints/covering/cell_constraints.h"

#include <algorithm>

#include "querist/logic/constraints/arithmetic/box_search.h"

namespace querist::covering {

CellConstraints::CellConstraints(const Constraints& constraints, const HeldCombinations& numbering,
                                 const std::vector<Value>& samples)
    : samples_(samples), box_(numbering.cells().size()), on_cell_(numbering.cell_count()) {
  for (const Conjunction& never : constraints.forbidden) {
    if (never.empty) continue;
    forbidden_.push_back({{}, never.relations, features_of({.relations = never.relations})});
    for (const std::size_t feature : features_of(never)) {
      const auto own = std::ranges::find(never.conditions, feature, &Condition::feature);
      const bool has_condition = own != never.conditions.end();
      CellCondition condition{feature, numbering.first_cell(feature)};
      for (CellNumber cell = condition.first; cell < numbering.first_cell(feature + 1); ++cell) {
        condition.has.push_back(!has_condition || own->matching.contains(samples[cell]));
        if (condition.has.back()) on_cell_[cell].push_back(forbidden_.size() - 1);
      }
      if (has_condition) forbidden_.back().conditions.push_back(std::move(condition));
    }
  }
}

bool CellConstraints::is_broken(std::size_t constraint, const CellRow& row) const {
  constexpr std::uint64_t kLooksOfAFeature = 5;
  const auto& [conditions, relations, related] = forbidden_[constraint];
  ++looks_;
  const bool is_guarded = std::ranges::all_of(
      conditions, [&](const CellCondition& each) { return each.is_met_by(row); });
  if (!is_guarded || relations.empty()) return is_guarded;
  looks_ += related.size() * kLooksOfAFeature;
  for (const std::size_t i : related) box_[i] = {samples_[row[i]], samples_[row[i]]};
  return arithmetic::classify_all(relations, box_) == Label::kPositive;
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
      for (const CellCondition& each : forbidden_[constraint].conditions) {
        if (!each.is_met_by(model) && random.below(++ways_out) == 0) feature = each.feature;
      }
      for (const std::size_t i : forbidden_[constraint].related) {
        if (row[i] != model[i] && random.below(++ways_out) == 0) feature = i;
      }
      row[feature] = model[feature];
      changed.push_back(feature);
    }
  }
}

}  // namespace querist::covering
