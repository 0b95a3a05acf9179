// A constraint must shut each positive out by one of its conditions, so the suspects are the small
// covers of the positives by the features on which they lie outside the hull. Those with a relation
// have a term in the place of some of these features.
#include "querist/learner/constraints/suspicion.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "querist/learner/constraints/relations/term_search.h"
#include "querist/learner/constraints/small_covers.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {
namespace {

double as_real(std::uint64_t count) { return static_cast<double>(count); }

std::vector<std::uint32_t> places_in(const Conjunction& hull, const Schema& schema) {
  std::vector<std::uint32_t> places(schema.size(), static_cast<std::uint32_t>(schema.size()));
  for (std::uint32_t i = 0; i < hull.conditions.size(); ++i) places[hull.conditions[i].feature] = i;
  return places;
}

}  // namespace

Suspicion::Suspicion(Conjunction hull, std::span<const std::size_t> refusals,
                     const KnownCases& cases, const ScopePrior& prior, MessageKinds::Kind kind,
                     double weight_to_beat)
    : cases_(&cases),
      schema_(&cases.schema),
      hull_(std::move(hull)),
      places_(places_in(hull_, cases.schema)),
      factors_(prior.suspicion(cases.messages.named_by(kind))) {
  const HullSides sides(hull_, cases, factors_);
  const AttributeSet positives = AttributeSet::full(cases.positives.size());
  for (const auto& cover : small_covers(sides.positives_beyond(), cases.positives.size()))
    suspects_.push_back({sides.exclusions_for(cover, positives)});
  weigh(prior);
  for (Suspect& suspect : suspects_with_terms(
           {cases, refusals, sides, factors_, kind},
           std::max(std::exp(log_weight_), weight_to_beat / tuning::kLeastTermWeight / 10))) {
    log_weight_ = log_sum(log_weight_, suspect.weight);
    suspects_.push_back(std::move(suspect));
  }
  if (suspects_.empty()) return;
  keep_the_heaviest();
  likeliest_ = likeliest_of(suspects_.front());
}

Suspicion::Suspicion(const Conjunction& given, const KnownCases& cases)
    : cases_(&cases),
      schema_(&cases.schema),
      hull_(given),
      places_(places_in(hull_, cases.schema)),
      suspects_{{.weight = 1}},
      likeliest_(given),
      log_weight_(0) {}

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
}

void Suspicion::keep_the_heaviest() {
  std::ranges::stable_sort(suspects_, std::greater(), &Suspect::weight);
  std::erase_if(suspects_, [&](const Suspect& each) {
    return each.limit && each.weight < log_weight_ + std::log(tuning::kLeastTermWeight);
  });
  suspects_.resize(std::min(suspects_.size(), tuning::kMostSuspectsKept));
  double total = 0;
  for (Suspect& suspect : suspects_)
    total += suspect.weight = std::exp(suspect.weight - log_weight_);
  for (Suspect& suspect : suspects_) {
    suspect.weight /= total;
    if (suspect.limit) weight_of_relations_ += suspect.weight;
  }
}

Conjunction Suspicion::likeliest_of(const Suspect& suspect) const {
  Conjunction never;
  for (const auto& [feature, excluded] : suspect.exclusions) {
    const Feature& declared = (*schema_)[feature];
    const ValueSet& in = *seen(feature);
    ValueSet values = in.count() > excluded.count() ? ValueSet::all_of(declared) - excluded : in;
    if (declared.is_ordered()) {
      // The last value that is let through, which for a number is likely to be round.
      const bool is_below = excluded.min() > in.max();
      const Interval gap = is_below ? Interval{in.max() + 1, excluded.min()}
                                    : Interval{excluded.max(), in.min() - 1};
      const Value sign = is_below ? -1 : 1;
      Value edge = is_below ? std::midpoint(gap.min, gap.max) : std::midpoint(gap.max, gap.min);
      if (cases_->numbers.has(feature) && declared.kind == FeatureKind::kInteger)
        edge = sign * LimitPrior{}.likeliest(is_below ? Interval{-gap.max, -gap.min} : gap);
      values = is_below ? ValueSet::between(declared.min, edge - 1)
                        : ValueSet::between(edge + 1, declared.max);
    }
    never.conditions.push_back({feature, std::move(values)});
  }
  if (!suspect.limit) return normalised(never, *schema_);
  return suspect.limit->term.breach(suspect.limit->likeliest, never, *schema_);
}

const ValueSet* Suspicion::seen(std::size_t feature) const {
  const std::uint32_t place = places_[feature];
  return place < hull_.conditions.size() ? &hull_.conditions[place].matching : nullptr;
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

double Suspicion::chance(const Suspect& suspect, const Instance& instance) const {
  double part = 1;
  for (const Exclusion& each : suspect.exclusions) {
    part *= chance(each, instance[each.feature]);
    if (part == 0) return 0;
  }
  return suspect.limit ? part * suspect.limit->chance(instance, cases_->numbers) : part;
}

bool Suspicion::is_sure_of(const Instance& instance) const {
  return covers(hull_, instance) && std::ranges::all_of(suspects_, [&](const Suspect& each) {
           return !each.limit || each.limit->chance(instance, cases_->numbers) == 1;
         });
}

double Suspicion::share_that_covers(const Instance& instance) const {
  double total = 0;
  for (const Suspect& suspect : suspects_) total += suspect.weight * chance(suspect, instance);
  return total;
}

double Suspicion::chance(const Instance& instance) const {
  if (!hull_.relations.empty()) return covers(hull_, instance) ? 1 : 0;
  double all_risk = -1;
  double total = 0;
  for (const Suspect& suspect : suspects_) {
    const double part = suspect.weight * chance(suspect, instance);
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

}  // namespace querist::constraints
