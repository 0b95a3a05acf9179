#include "querist/learner/constraints/stages/pool_rows.h"

#include <array>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

/// 0 for a row that is surely refused, and for one that is allowed and has only pairs that worked.
double PoolRows::worth_of(const Instance& row, const HeldCombinations& held) const {
  double allowed = 1;
  for (const auto& [id, cause] : inquiry_.causes.all()) allowed *= 1 - cause.suspicion.chance(row);
  if (allowed == 0) return 0;
  Combination cells;
  for (std::size_t feature = 0; feature < row.size(); ++feature)
    cells.push_back(held.cell_with(feature, row[feature]));
  double new_pairs = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j)
      new_pairs += held.is_held(std::array{cells[i], cells[j]}) ? 0 : 1;
  }
  const double pairs = static_cast<double>(cells.size() * (cells.size() + 1)) / 2;
  allowed *= 1 - (new_pairs / pairs / 2);
  return std::min(allowed, 1 - allowed);
}

std::optional<Instance> PoolRows::next() {
  HeldCombinations held(cells_to_cover(inquiry_.schema, inquiry_.working.constraints(),
                                       tuning::kMostValuesCovered, tuning::kParts));
  for (const Instance& positive : inquiry_.cases.positives) held.add(positive);
  const Instance* best = nullptr;
  double most = 0;
  for (const Example& row : inquiry_.context.pool) {
    inquiry_.context.checkpoint();
    if (!row.instance.is_complete() || !inquiry_.is_new(row.instance) ||
        classify(inquiry_.background, row.instance) == Label::kNegative) {
      continue;
    }
    if (const double worth = worth_of(row.instance, held); worth > most) {
      best = &row.instance;
      most = worth;
    }
  }
  return best != nullptr ? std::optional(*best) : std::nullopt;
}

}  // namespace querist::constraints
