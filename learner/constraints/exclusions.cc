// Under the prior, a condition on an unordered feature has any number of values alike, and a
// threshold lies anywhere.
#include "querist/learner/constraints/exclusions.h"

#include <algorithm>
#include <limits>

namespace querist::constraints {

double thresholds_between(const ValueSet& seen, Value value) {
  return static_cast<double>(std::max({Value{0}, seen.min() - value, value - seen.max()}));
}

Value nearest_to(const ValueSet& seen, const ValueSet& excluded) {
  return excluded.min() > seen.max() ? excluded.min() : excluded.max();
}

double chance_of_values(const Feature& feature, std::uint64_t in, std::uint64_t out) {
  const auto values = static_cast<double>(feature.value_count());
  double chance = (values + 1) / (values - 1) / static_cast<double>(in + out + 1);
  for (std::uint64_t i = 1; i <= std::min(in, out); ++i)
    chance *= static_cast<double>(i) / static_cast<double>(std::max(in, out) + i);
  return std::max(chance, std::numeric_limits<double>::min());
}

double chance_of_exclusion(const Feature& feature, const ValueSet& seen, const ValueSet& excluded) {
  if (!feature.is_ordered()) return chance_of_values(feature, seen.count(), excluded.count());
  return thresholds_between(seen, nearest_to(seen, excluded)) /
         static_cast<double>(feature.value_count() - 1) / 2;
}

double chance_of_inclusion(const Feature& feature, const ValueSet& seen) {
  const auto values = static_cast<double>(feature.value_count());
  const double unseen = (values - static_cast<double>(seen.count())) / (values - 1);
  return unseen / (feature.is_ordered() ? 2 : static_cast<double>(seen.count() + 1));
}

HullSides::HullSides(const Conjunction& hull, const KnownCases& cases,
                     const std::vector<double>& factors)
    : cases_(cases) {
  for (const Condition& seen : hull.conditions) {
    const Feature& feature = cases.schema[seen.feature];
    const double suspicion = factors[seen.feature] * chance_of_inclusion(feature, seen.matching);
    if (feature.is_ordered()) {
      sides_.push_back({&seen, ValueSet::between(feature.min, seen.matching.min() - 1), suspicion});
      sides_.push_back({&seen, ValueSet::between(seen.matching.max() + 1, feature.max), suspicion});
    } else {
      sides_.push_back({&seen, ValueSet::all_of(feature) - seen.matching, suspicion});
    }
  }
  std::ranges::stable_sort(sides_, std::greater(), &Side::suspicion);
  for (const Side& side : sides_)
    outside_.push_back(positives_with(side.seen->feature, side.values));
}

AttributeSet HullSides::positives_with(std::size_t feature, const ValueSet& values) const {
  if (!cases_.schema[feature].is_ordered())
    return cases_.positives_by_value.rows_with(Condition{feature, values});
  AttributeSet found(cases_.positives.size());
  for (std::size_t i = 0; i < cases_.positives.size(); ++i) {
    if (values.contains(cases_.positives[i][feature])) found.insert(i);
  }
  return found;
}

/// What `side` excludes once it also shuts out `positive`.
ValueSet HullSides::excluding(const Side& side, const ValueSet& so_far,
                              std::size_t positive) const {
  const Value value = cases_.positives[positive][side.seen->feature];
  if (!cases_.schema[side.seen->feature].is_ordered())
    return so_far | ValueSet::between(value, value);
  return so_far | (value > side.seen->matching.max() ? ValueSet::between(value, side.values.max())
                                                     : ValueSet::between(side.values.min(), value));
}

/// First what only one side can exclude; then each positive that is left, where it costs least.
std::vector<Exclusion> HullSides::exclusions_for(const std::vector<std::size_t>& cover,
                                                 AttributeSet left) const {
  std::vector<Exclusion> exclusions;
  const AttributeSet all = left;
  for (const std::size_t i : cover) {
    AttributeSet own = outside_[i] & all;
    for (const std::size_t other : cover) {
      if (other != i) own -= outside_[other];
    }
    Exclusion& exclusion = exclusions.emplace_back(Exclusion{sides_[i].seen->feature});
    while (!own.empty()) {
      exclusion.excluded = excluding(sides_[i], exclusion.excluded, *own.begin());
      const AttributeSet out = positives_with(exclusion.feature, exclusion.excluded);
      own -= out;
      left -= out;
    }
  }
  while (!left.empty()) {
    const std::size_t place = cheapest_place(cover, exclusions, *left.begin());
    Exclusion& exclusion = exclusions[place];
    exclusion.excluded = excluding(sides_[cover[place]], exclusion.excluded, *left.begin());
    left -= positives_with(exclusion.feature, exclusion.excluded);
  }
  std::ranges::sort(exclusions, {}, &Exclusion::feature);
  return exclusions;
}

std::size_t HullSides::cheapest_place(const std::vector<std::size_t>& cover,
                                      const std::vector<Exclusion>& exclusions,
                                      std::size_t positive) const {
  std::vector<double> kept(cover.size(), -1);
  for (std::size_t i = 0; i < cover.size(); ++i) {
    if (!outside_[cover[i]].contains(positive)) continue;
    const Side& side = sides_[cover[i]];
    const Feature& feature = cases_.schema[side.seen->feature];
    const ValueSet& before = exclusions[i].excluded;
    kept[i] = chance_of_exclusion(feature, side.seen->matching, excluding(side, before, positive)) /
              chance_of_exclusion(feature, side.seen->matching, before);
  }
  return static_cast<std::size_t>(std::ranges::max_element(kept) - kept.begin());
}

}  // namespace querist::constraints
