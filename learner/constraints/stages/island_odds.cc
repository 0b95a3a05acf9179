// Each candidate constraint holds with a small prior chance of its own, and each refusal says that
// one of those that it breaks does hold. If a row works, none that it breaks holds, so the others
// must explain every refusal: its chance is the evidence without them, over the evidence with them.
// The evidence is estimated in one pass over the refusals, by assumed-density filtering.
#include "querist/learner/constraints/stages/island_odds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "querist/learner/constraints/cases.h"
#include "querist/learner/constraints/tuning.h"

namespace querist {
namespace {

constexpr double kNoChance = -std::numeric_limits<double>::infinity();

}  // namespace

IslandOdds::IslandOdds(const Schema& schema, const HeldCombinations& worked,
                       std::vector<Conjunction> believed)
    : worked_(worked),
      believed_(std::move(believed)),
      covering_(std::size_t{worked.cell_count()} * worked.cell_count()) {
  std::erase_if(believed_, [](const Conjunction& never) { return never.conditions.size() < 2; });
  for (const Conjunction& never : believed_) {
    const double prior = never.conditions.size() > 2 ? constraint_tuning::kPriorOfBelievedLong
                                                     : constraint_tuning::kPriorOfBelievedPair;
    priors_.push_back(prior);
    priors_.resize(priors_.size() + worked.cell_count(), prior / worked.cell_count());
  }
  for (std::uint32_t cell = 0; cell < worked.cell_count(); ++cell) {
    if (!worked.is_held(std::array{cell}))
      add_candidate(cell, {cell}, constraint_tuning::kPriorOfABan);
    const std::size_t own = worked.feature_of(cell);
    for (std::size_t feature = 0; feature < schema.size(); ++feature) {
      if (feature == own) continue;
      add_candidates(cell, feature,
                     worked.cells()[own] == worked.cells()[feature] &&
                         schema[own].values == schema[feature].values);
    }
  }
}

std::size_t IslandOdds::place_of(std::uint32_t cell, std::uint32_t other) const {
  return (std::size_t{std::min(cell, other)} * worked_.cell_count()) + std::max(cell, other);
}

void IslandOdds::add_candidate(std::uint32_t cell, const Combination& others, double prior) {
  for (const std::uint32_t other : others)
    covering_[place_of(cell, other)].push_back(static_cast<std::uint32_t>(priors_.size()));
  priors_.push_back(prior);
}

/// The cell excludes one cell of `feature`, or all that worked without it, or all but one.
void IslandOdds::add_candidates(std::uint32_t cell, std::size_t feature, bool has_same_values) {
  Combination all;
  Combination apart;
  Combination worked_apart;
  for (auto other = worked_.first_cell(feature); other < worked_.first_cell(feature + 1); ++other) {
    all.push_back(other);
    if (worked_.is_held(std::array{std::min(cell, other), std::max(cell, other)})) continue;
    apart.push_back(other);
    if (worked_.is_held(std::array{other})) worked_apart.push_back(other);
  }
  const double distance =
      static_cast<double>(feature) - static_cast<double>(worked_.feature_of(cell));
  const double prior =
      (constraint_tuning::kFeaturesTiedToAValue / static_cast<double>(worked_.cells().size())) +
      (constraint_tuning::kPriorOfANeighbour / (distance * distance));
  const double share = prior / static_cast<double>(all.size());
  for (const std::uint32_t other : apart) add_candidate(cell, {other}, share);
  if (!worked_apart.empty() && worked_apart.size() < all.size())
    add_candidate(cell, worked_apart, prior);
  if (all.size() == 2 || apart.size() < all.size()) return;
  const std::uint32_t same = cell - worked_.first_cell(worked_.feature_of(cell));
  for (std::uint32_t needed = 0; needed < all.size(); ++needed) {
    Combination rest = all;
    rest.erase(rest.begin() + needed);
    add_candidate(cell, rest, has_same_values && needed == same ? 2 * prior : share / 2);
  }
}

IslandOdds::Candidates IslandOdds::broken_by(const Combination& row) const {
  Candidates broken;
  std::vector<Value> values;
  for (std::size_t i = 0; i < row.size(); ++i) {
    values.push_back(worked_.values_of(row[i]).min);
    for (std::size_t j = i; j < row.size(); ++j) {
      const Candidates& more = covering_[place_of(row[i], row[j])];
      broken.insert(broken.end(), more.begin(), more.end());
    }
  }
  const Instance instance(std::move(values));
  for (std::uint32_t i = 0; i < believed_.size(); ++i) {
    if (!covers(believed_[i], instance)) continue;
    const std::uint32_t whole = i * (worked_.cell_count() + 1);
    broken.push_back(whole);
    for (const std::uint32_t cell : row) broken.push_back(whole + 1 + cell);
  }
  return broken;
}

void IslandOdds::add_refusals(std::span<const Combination> rows) {
  std::vector<Candidates> added;
  for (const Combination& row : rows) added.push_back(broken_by(row));
  std::ranges::stable_sort(added, {}, &Candidates::size);
  for (Candidates& refusal : added) {
    if (refusal.empty() || work_ > constraint_tuning::kMostIslandWork) continue;
    AttributeSet broken(priors_.size());
    for (const std::uint32_t candidate : refusal) broken.insert(candidate);
    const auto implies_it = [&](const Candidates& kept) {
      return std::ranges::all_of(kept, [&](std::uint32_t each) { return broken.contains(each); });
    };
    if (std::ranges::any_of(refusals_, implies_it)) continue;
    work_ += refusal.size();
    const auto place = std::ranges::upper_bound(refusals_, refusal.size(), {}, &Candidates::size);
    refusals_.insert(place, std::move(refusal));
  }
  std::vector<double> chances = priors_;
  log_evidence_ = log_evidence(chances);
  // With its likeliest candidate first, a refusal is mostly explained at a glance.
  for (Candidates& refusal : refusals_) {
    std::ranges::iter_swap(
        refusal.begin(),
        std::ranges::max_element(refusal, {}, [&](std::uint32_t each) { return chances[each]; }));
  }
  blame_.assign(covering_.size(), 0);
  for (std::size_t place = 0; place < covering_.size(); ++place) {
    for (const std::uint32_t candidate : covering_[place]) blame_[place] += chances[candidate];
  }
}

double IslandOdds::log_evidence(std::vector<double>& chances) const {
  double evidence = 0;
  for (const Candidates& refusal : refusals_) {
    double unexplained = 1;
    const auto explains = [&](std::uint32_t candidate) {
      unexplained *= 1 - chances[candidate];
      return unexplained <= constraint_tuning::kNegligibleSurprise;
    };
    if (std::ranges::any_of(refusal, explains)) continue;
    if (unexplained >= 1) return kNoChance;
    evidence += std::log(1 - unexplained);
    const double factor = 1 / (1 - unexplained);
    for (const std::uint32_t candidate : refusal) chances[candidate] *= factor;
  }
  return evidence;
}

double IslandOdds::log_chance(const Combination& row) const {
  const Candidates broken = broken_by(row);
  if (broken.empty()) return kNoChance;
  std::vector<double> chances = priors_;
  double none_holds = 1;
  for (const std::uint32_t each : broken) none_holds *= 1 - std::exchange(chances[each], 0);
  return std::log(none_holds) + log_evidence(chances) - log_evidence_;
}

std::uint32_t IslandOdds::safest_cell(const Combination& row, std::size_t feature) const {
  const auto blame_of = [&](std::uint32_t cell) {
    double blame = 0;
    for (std::size_t i = 0; i < row.size(); ++i)
      blame += blame_[place_of(cell, i == feature ? cell : row[i])];
    return blame;
  };
  std::pair best{blame_of(row[feature]), row[feature]};
  for (auto cell = worked_.first_cell(feature); cell < worked_.first_cell(feature + 1); ++cell) {
    if (const double blame = blame_of(cell); blame < best.first) best = {blame, cell};
  }
  return best.second;
}

}  // namespace querist
