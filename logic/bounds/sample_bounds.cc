#include "querist/logic/bounds/sample_bounds.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "querist/logic/concepts/version_space/count.h"
#include "querist/logic/error.h"

namespace querist {
namespace {

void check_accuracy(double epsilon, double delta) {
  const auto is_proper = [](double x) { return 0 < x && x < 1; };
  if (!is_proper(epsilon) || !is_proper(delta)) {
    throw InputError("epsilon and delta must be above 0 and below 1, such as 0.1 and 0.05");
  }
}

double whole_samples(double bound) {
  if (!std::isfinite(bound)) throw InputError("the bound is past 1e308; give a larger epsilon");
  return std::ceil(bound);
}

double natural_log(const mpz_class& number) { return log2_of(number) * std::numbers::ln2; }

}  // namespace

double samples_by_size(const mpz_class& hypotheses, double epsilon, double delta,
                       PacSetting setting) {
  check_accuracy(epsilon, delta);
  if (hypotheses < 1) throw InputError("a class must have at least one hypothesis");
  const double nats = natural_log(hypotheses) - std::log(delta);
  return whole_samples(nats / (setting == PacSetting::kAgnostic ? 2 * epsilon * epsilon : epsilon));
}

double samples_by_dimension(std::uint64_t dimension, double epsilon, double delta,
                            PacSetting setting) {
  check_accuracy(epsilon, delta);
  const auto d = static_cast<double>(dimension);
  if (setting == PacSetting::kRealisable) {
    return whole_samples(std::max(8 * d * std::log2(13 / epsilon), 4 * std::log2(2 / delta)) /
                         epsilon);
  }
  // m stands on both sides. The right side grows slowly, so iterating from below meets the least m.
  const auto needed = [&](double m) {
    const double growth = dimension == 0 ? 0 : d * std::log(2 * std::numbers::e * m / d);
    return whole_samples(8 * (growth + std::log(4 / delta)) / (epsilon * epsilon));
  };
  double samples = std::max(d, 1.0);
  while (needed(samples) > samples) samples = needed(samples);
  return samples;
}

}  // namespace querist
