// A constraint must shut each positive out by one of its conditions, so the suspects are the small
// covers of the positives by the features on which they lie outside the hull. Under the prior, a
// condition on an unordered feature has any number of values alike, and a threshold lies anywhere.
#include "querist/learner/constraints/suspicion.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "querist/learner/constraints/small_covers.h"
#include "querist/learner/constraints/tuning.h"

namespace querist {
namespace {

double as_real(std::uint64_t count) { return static_cast<double>(count); }

/// How many thresholds keep `seen` on one side and `value` on the other.
double thresholds_between(const ValueSet& seen, Value value) {
  return static_cast<double>(std::max({Value{0}, seen.min() - value, value - seen.max()}));
}

Value nearest_to(const ValueSet& seen, const ValueSet& excluded) {
  return excluded.min() > seen.max() ? excluded.min() : excluded.max();
}

/// The prior chance that a condition on an unordered feature has `in` given values, and lacks
/// `out`.
double chance_of_values(const Feature& feature, std::uint64_t in, std::uint64_t out) {
  const double values = as_real(feature.value_count());
  double chance = (values + 1) / (values - 1) / as_real(in + out + 1);
  for (std::uint64_t i = 1; i <= std::min(in, out); ++i)
    chance *= as_real(i) / as_real(std::max(in, out) + i);
  return std::max(chance, std::numeric_limits<double>::min());
}

double chance_of_exclusion(const Feature& feature, const ValueSet& seen, const ValueSet& excluded) {
  if (!feature.is_ordered()) return chance_of_values(feature, seen.count(), excluded.count());
  return thresholds_between(seen, nearest_to(seen, excluded)) / as_real(feature.value_count() - 1) /
         2;
}

/// The prior chance that a condition on `feature` holds of all of `seen`.
double chance_of_inclusion(const Feature& feature, const ValueSet& seen) {
  const double values = as_real(feature.value_count());
  const double unseen = (values - as_real(seen.count())) / (values - 1);
  return unseen / (feature.is_ordered() ? 2 : as_real(seen.count() + 1));
}

/// The values of an unordered feature outside the hull, or those of an ordered one on one side.
struct Side {
  const Condition* seen;
  ValueSet values;
  double suspicion;
};

/// Turns covers of the positives into the values that each side must exclude.
class ExclusionFinder {
 public:
  ExclusionFinder(const Conjunction& hull, const KnownCases& cases,
                  const std::vector<double>& factors)
      : cases_(cases) {
    for (const Condition& seen : hull.conditions) {
      const Feature& feature = cases.schema[seen.feature];
      const double suspicion = factors[seen.feature] * chance_of_inclusion(feature, seen.allowed);
      if (feature.is_ordered()) {
        sides_.push_back(
            {&seen, ValueSet::between(feature.min, seen.allowed.min() - 1), suspicion});
        sides_.push_back(
            {&seen, ValueSet::between(seen.allowed.max() + 1, feature.max), suspicion});
      } else {
        sides_.push_back({&seen, ValueSet::all_of(feature) - seen.allowed, suspicion});
      }
    }
    std::ranges::stable_sort(sides_, std::greater(), &Side::suspicion);
    for (const Side& side : sides_)
      outside_.push_back(positives_with(side.seen->feature, side.values));
  }

  [[nodiscard]] std::vector<Suspect> suspects() const {
    std::vector<Suspect> all;
    for (const auto& cover : small_covers(outside_, cases_.positives.size())) {
      all.push_back({exclusions_for(cover)});
      std::ranges::sort(all.back().exclusions, {}, &Exclusion::feature);
    }
    return all;
  }

 private:
  [[nodiscard]] AttributeSet positives_with(std::size_t feature, const ValueSet& values) const {
    AttributeSet found(cases_.positives.size());
    if (cases_.schema[feature].is_ordered()) {
      for (std::size_t i = 0; i < cases_.positives.size(); ++i) {
        if (values.contains(cases_.positives[i][feature])) found.insert(i);
      }
      return found;
    }
    const HeldCombinations& index = cases_.positives_by_value;
    for (const auto& [min, max] : values.intervals()) {
      for (Value value = min; value <= max; ++value) {
        std::ranges::transform(found.words(), index.rows_with(index.cell_with(feature, value)),
                               found.words().begin(), std::bit_or());
      }
    }
    return found;
  }

  /// What `side` excludes once it also shuts out `positive`.
  [[nodiscard]] ValueSet excluding(const Side& side, const ValueSet& so_far,
                                   std::size_t positive) const {
    const Value value = cases_.positives[positive][side.seen->feature];
    if (!cases_.schema[side.seen->feature].is_ordered())
      return so_far | ValueSet::between(value, value);
    return so_far |
           (value > side.seen->allowed.max() ? ValueSet::between(value, side.values.max())
                                             : ValueSet::between(side.values.min(), value));
  }

  /// First what only one side can exclude; then each positive that is left, where it costs least.
  [[nodiscard]] std::vector<Exclusion> exclusions_for(const std::vector<std::size_t>& cover) const {
    std::vector<Exclusion> exclusions;
    AttributeSet left = AttributeSet::full(cases_.positives.size());
    for (const std::size_t i : cover) {
      AttributeSet own = outside_[i];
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
    return exclusions;
  }

  [[nodiscard]] std::size_t cheapest_place(const std::vector<std::size_t>& cover,
                                           const std::vector<Exclusion>& exclusions,
                                           std::size_t positive) const {
    std::vector<double> kept(cover.size(), -1);
    for (std::size_t i = 0; i < cover.size(); ++i) {
      if (!outside_[cover[i]].contains(positive)) continue;
      const Side& side = sides_[cover[i]];
      const Feature& feature = cases_.schema[side.seen->feature];
      const ValueSet& before = exclusions[i].excluded;
      kept[i] =
          chance_of_exclusion(feature, side.seen->allowed, excluding(side, before, positive)) /
          chance_of_exclusion(feature, side.seen->allowed, before);
    }
    return static_cast<std::size_t>(std::ranges::max_element(kept) - kept.begin());
  }

  const KnownCases& cases_;
  std::vector<Side> sides_;
  std::vector<AttributeSet> outside_;
};

}  // namespace

Suspicion::Suspicion(Conjunction hull, const KnownCases& cases, const ScopePrior& prior,
                     const std::vector<std::size_t>& named)
    : schema_(&cases.schema), hull_(std::move(hull)), factors_(prior.suspicion(named)) {
  suspects_ = ExclusionFinder(hull_, cases, factors_).suspects();
  if (suspects_.empty()) return;
  weigh(prior);
  likeliest_ = likeliest_of(suspects_.front());
}

void Suspicion::weigh(const ScopePrior& prior) {
  const auto room_in = [&](std::size_t feature) {
    return factors_[feature] * chance_of_inclusion((*schema_)[feature], *seen(feature));
  };
  double all_room = 0;
  for (const Condition& condition : hull_.conditions) all_room += room_in(condition.feature);
  for (Suspect& suspect : suspects_) {
    Scope scope;
    double room = all_room;
    double log_factors = 0;
    for (const auto& [feature, excluded] : suspect.exclusions) {
      suspect.weight +=
          std::log(chance_of_exclusion((*schema_)[feature], *seen(feature), excluded));
      if (!scope.empty() && scope.back() == feature) continue;
      scope.push_back(feature);
      log_factors += std::log(factors_[feature]);
      room -= room_in(feature);
    }
    const double growth = prior.growth(scope.size());
    const double with_longer = 1 + (growth * std::max(room, 0.0));
    suspect.growth = growth / with_longer;
    suspect.weight += prior.log_chance(scope, log_factors) + std::log(with_longer);
    log_weight_ = log_sum(log_weight_, suspect.weight);
  }
  std::ranges::stable_sort(suspects_, std::greater(), &Suspect::weight);
  suspects_.resize(std::min(suspects_.size(), constraint_tuning::kMostSuspectsKept));
  double total = 0;
  for (Suspect& suspect : suspects_)
    total += suspect.weight = std::exp(suspect.weight - log_weight_);
  for (Suspect& suspect : suspects_) suspect.weight /= total;
}

Conjunction Suspicion::likeliest_of(const Suspect& suspect) const {
  Conjunction never;
  for (const auto& [feature, excluded] : suspect.exclusions) {
    const Feature& declared = (*schema_)[feature];
    const ValueSet& in = *seen(feature);
    ValueSet values = in.count() > excluded.count() ? ValueSet::all_of(declared) - excluded : in;
    if (declared.is_ordered()) {
      values = excluded.min() > in.max()
                   ? ValueSet::between(declared.min, std::midpoint(in.max(), excluded.min()))
                   : ValueSet::between(std::midpoint(in.min(), excluded.max()), declared.max);
    }
    never.conditions.push_back({feature, std::move(values)});
  }
  return normalised(never, *schema_);
}

const ValueSet* Suspicion::seen(std::size_t feature) const {
  const auto found = std::ranges::lower_bound(hull_.conditions, feature, {}, &Condition::feature);
  return found != hull_.conditions.end() && found->feature == feature ? &found->allowed : nullptr;
}

double Suspicion::chance(const Exclusion& exclusion, Value value) const {
  if (exclusion.excluded.contains(value)) return 0;
  const ValueSet& in = *seen(exclusion.feature);
  if (in.contains(value)) return 1;
  if (!(*schema_)[exclusion.feature].is_ordered()) {
    return as_real(in.count() + 1) / as_real(in.count() + exclusion.excluded.count() + 2);
  }
  const Value nearest = nearest_to(in, exclusion.excluded);
  if ((nearest > in.max()) != (value > in.max())) return 1;
  return 1 - (thresholds_between(in, value) / thresholds_between(in, nearest));
}

double Suspicion::risk(std::size_t feature, Value value) const {
  const ValueSet* in = seen(feature);
  if (in == nullptr || in->contains(value)) return 0;
  const Feature& declared = (*schema_)[feature];
  return factors_[feature] * (declared.is_ordered() ? thresholds_between(*in, value) /
                                                          as_real(declared.value_count() - 1) / 2
                                                    : chance_of_values(declared, in->count(), 1));
}

double Suspicion::chance(const Instance& instance) const {
  double all_risk = -1;
  double total = 0;
  for (const Suspect& suspect : suspects_) {
    double part = suspect.weight;
    for (const Exclusion& each : suspect.exclusions) {
      part *= chance(each, instance[each.feature]);
      if (part == 0) break;
    }
    if (part == 0) continue;
    if (all_risk < 0) {
      all_risk = 0;
      for (const Condition& each : hull_.conditions)
        all_risk += risk(each.feature, instance[each.feature]);
    }
    double further_risk = all_risk;
    for (const Exclusion& each : suspect.exclusions)
      further_risk -= risk(each.feature, instance[each.feature]);
    total += part * std::clamp(1 - (suspect.growth * further_risk), 0.01, 1.0);
  }
  return total;
}

}  // namespace querist
