#include "querist/learner/constraints/partial/odds.h"

#include <algorithm>
#include <cmath>

#include "querist/learner/constraints/partial/tuning.h"

namespace querist::partial {

Odds::Odds(const Schema& schema, bool wants_a_hub)
    : schema_(schema), wants_a_hub_(wants_a_hub), features_(static_cast<double>(schema.size())) {}

double Odds::base(std::size_t size) const {
  if (size <= expected_.size()) return expected_[size - 1] / std::max(totals_[size - 1], 1.0);
  // Past the strength, each further value makes a constraint far rarer.
  return size == 1 ? 0 : base(size - 1) / (4 * features_);
}

// A constraint on a range mostly takes in one of its ends, and seldom lies in the middle.
double Odds::breadth_of(const Condition& values) const {
  const Feature& feature = schema_[values.feature];
  const auto count = static_cast<double>(values.matching.count());
  if (!feature.is_ordered() || count == 1) return count * (values.feature == hub_ ? kHubOdds : 1);
  const double ends = (values.matching.min() == feature.min ? 1 : 0) +
                      (values.matching.max() == feature.max ? 1 : 0);
  return kRangeOdds * (ends + (count / static_cast<double>(feature.value_count())));
}

double Odds::factor(const Condition& values, std::size_t size) const {
  const auto offending = offenders_.find(values.feature);
  if (offending == offenders_.end() || (offending->second & values.matching).empty())
    return breadth_of(values);
  return breadth_of(values) + (size == 1 ? kLoneOffence : kRepeatOffence) - 1;
}

void Odds::update(const std::vector<Conjunction>& constraints, const std::vector<double>& settled) {
  std::vector<double> found(settled.size());
  offenders_.clear();
  for (const Conjunction& never : constraints) {
    const std::size_t size = features_of(never).size();
    if (size > 0 && size <= found.size()) ++found[size - 1];
    for (const auto& [feature, values] : never.conditions) {
      offenders_[feature] = offenders_[feature] | values;
    }
  }
  hub_.reset();
  std::ptrdiff_t most = -1;
  for (std::size_t feature = 0; wants_a_hub_ && feature < schema_.size(); ++feature) {
    const std::ptrdiff_t count = std::ranges::count_if(constraints, [&](const Conjunction& never) {
      return values_in(never, feature) != nullptr;
    });
    if (schema_[feature].kind != FeatureKind::kNominal || count <= most) continue;
    most = count;
    hub_ = feature;
  }
  // The prior weighs as much as having settled a quarter of the combinations.
  constexpr double kPriorShare = 0.25;
  expected_.clear();
  for (std::size_t i = 0; i < settled.size(); ++i) {
    const double prior =
        features_ * kExpectedConstraints.at(std::min(i, kExpectedConstraints.size() - 1));
    // The factors raise the chances of some combinations, so the base is lower by their mean.
    const double share = static_cast<double>(offenders_.size()) / (2 * features_);
    const double mean_factor = std::pow(1 + (share * (kRepeatOffence - 1)), i + 1);
    expected_.push_back((found[i] + (prior * kPriorShare)) / (settled[i] + kPriorShare) /
                        mean_factor);
  }
}

}  // namespace querist::partial
