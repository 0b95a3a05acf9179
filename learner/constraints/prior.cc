#include "querist/learner/constraints/prior.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {
namespace {

/// The logarithm of the chance of one given scope of `length` among `features`.
double log_chance_of_length(std::size_t length, std::size_t features) {
  using tuning::kShareOfLength;
  const std::size_t listed = std::clamp<std::size_t>(length, 1, kShareOfLength.size() - 1);
  double chance = std::log(kShareOfLength[listed]);
  for (std::size_t i = 0; i < length; ++i) {
    if (i >= listed) chance += std::log(tuning::kShareOfLonger);
    chance -= std::log(static_cast<double>(features - i) / static_cast<double>(i + 1));
  }
  return chance;
}

}  // namespace

double log_sum(double a, double b) {
  if (a < b) std::swap(a, b);
  return std::isinf(b) ? a : a + std::log1p(std::exp(b - a));
}

void ScopePrior::count(const Scope& scope, int times) {
  if (scope.empty()) return;
  for (const std::size_t feature : scope) uses_[feature] += times;
  scopes_[scope] += times;
  if (scopes_[scope] == 0) scopes_.erase(scope);
  constraints_ += times;
}

std::vector<double> ScopePrior::suspicion(const std::vector<std::size_t>& named) const {
  using tuning::kNamedShare;
  std::vector<double> factors;
  for (const int uses : uses_) factors.push_back(1.0 + uses);
  const auto features = static_cast<double>(factors.size());
  const double mean = std::reduce(factors.begin(), factors.end()) / features;
  // Where one feature is named, the constraint's others are not.
  const double named_share =
      kNamedShare * static_cast<double>(std::min<std::size_t>(named.size(), 2)) / 2;
  for (double& factor : factors) factor *= (1 - named_share) / mean;
  for (const std::size_t feature : named) {
    factors[feature] += named_share * features / static_cast<double>(named.size());
  }
  return factors;
}

double ScopePrior::log_chance(const Scope& scope, double log_suspicion) const {
  const double fresh = log_chance_of_length(scope.size(), uses_.size()) + log_suspicion;
  const auto same = scopes_.find(scope);
  if (same == scopes_.end()) return fresh;
  return log_sum(fresh, std::log(tuning::kSameFeatures * same->second / (constraints_ + 1)));
}

double ScopePrior::growth(std::size_t length) const {
  if (length >= uses_.size()) return 0;
  return std::exp(log_chance_of_length(length + 1, uses_.size()) -
                  log_chance_of_length(length, uses_.size()));
}

}  // namespace querist::constraints
