#include "querist/learner/partial/odds.h"

#include <algorithm>
#include <cmath>

#include "querist/learner/partial/tuning.h"

namespace querist::partial {

Odds::Odds(const Schema& schema) : features_(static_cast<double>(schema.size())) {}

double Odds::base(std::size_t size) const {
  if (size <= expected_.size()) return expected_[size - 1] / std::max(totals_[size - 1], 1.0);
  // Past the strength, each further value makes a constraint far rarer.
  return size == 1 ? 0 : base(size - 1) / (4 * features_);
}

double Odds::factor(const Assigned& value, std::size_t size) const {
  const auto offending = offenders_.find(value.feature);
  if (offending == offenders_.end() || !offending->second.contains(value.value)) return 1;
  return size == 1 ? kLoneOffence : kRepeatOffence;
}

void Odds::update(const std::vector<Conjunction>& constraints, const std::vector<double>& settled) {
  std::vector<double> found(settled.size());
  offenders_.clear();
  for (const Conjunction& never : constraints) {
    const std::size_t size = never.conditions.size();
    if (size > 0 && size <= found.size()) ++found[size - 1];
    for (const auto& [feature, values] : never.conditions) {
      offenders_[feature] = offenders_[feature] | values;
    }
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
