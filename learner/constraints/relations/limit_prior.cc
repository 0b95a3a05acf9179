// A smooth part gives each doubling of a limit the same weight. On it stand spikes for the natural
// numbers, with lower ones for "less than" such a number.
#include "querist/learner/constraints/relations/limit_prior.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

namespace querist::constraints {
namespace {

constexpr Value kLargestNaturalLimit = Value{1} << 56;

struct Spike {
  Value limit;
  double weight;
  double weight_before;
};

std::vector<Spike> listed_spikes(bool is_offset) {
  constexpr double kStrictShare = 0.25;
  std::map<Value, double> weights;
  const auto add = [&](Value number, double weight) {
    for (const Value limit : {number, -number}) {
      weights[limit] += weight;
      weights[limit - 1] += kStrictShare * weight;
    }
  };
  for (Value power = 2; power <= kLargestNaturalLimit; power *= 2) {
    add(power, 1.2);
    add(3 * power, 0.15);
  }
  for (Value power = 10; power <= kLargestNaturalLimit / 100; power *= 10) {
    for (Value digits = 1; digits < 100; ++digits) {
      const double weight = digits == 1 ? 1.2 : (digits == 2 || digits == 5 ? 0.4 : 0.15);
      if (digits % 10 != 0) add(digits * power, digits < 10 ? weight : 0.02);
    }
  }
  if (is_offset) {
    weights[0] += 100;
    weights[-1] += 50;
    weights[1] += 10;
  }
  std::vector<Spike> spikes;
  double sum = 0;
  for (const auto& [limit, weight] : weights) {
    spikes.push_back({limit, weight, sum});
    sum += weight;
  }
  spikes.push_back({std::numeric_limits<Value>::max(), 0, sum});
  return spikes;
}

/// The spike past the last one is valid too.
auto spikes_within(const Interval& limits, bool is_offset) {
  static const std::array kSpikes = {listed_spikes(false), listed_spikes(true)};
  const std::vector<Spike>& all = kSpikes[is_offset ? 1 : 0];
  return std::pair(std::ranges::lower_bound(all, limits.min, {}, &Spike::limit),
                   std::ranges::upper_bound(all, limits.max, {}, &Spike::limit));
}

double smooth_mass(Value from, Value to) {
  constexpr double kFlatUpTo = 4;
  if (to < from) return 0;
  return std::log1p(static_cast<double>(to - from + 1) / (static_cast<double>(from) + kFlatUpTo));
}

}  // namespace

double LimitPrior::mass(const Interval& limits) const {
  if (limits.max < limits.min) return 0;
  const auto [first, last] = spikes_within(limits, is_offset);
  return last->weight_before - first->weight_before +
         smooth_mass(std::max<Value>(limits.min, 0), limits.max) +
         smooth_mass(std::max<Value>(-limits.max, 1), -limits.min);
}

Value LimitPrior::likeliest(const Interval& limits) const {
  const auto [first, last] = spikes_within(limits, is_offset);
  const auto best = std::ranges::max_element(first, last, {}, &Spike::weight);
  return best != last ? best->limit : std::midpoint(limits.min, limits.max);
}

}  // namespace querist::constraints
