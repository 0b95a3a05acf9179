#include "querist/learner/elimination/belief.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace querist::elimination {
namespace {

// Longer barriers than the first so many say little, and are left out.
constexpr std::size_t kBarriersWeighed = 256;
// Given a condition on a feature, the chance that it bounds one side, or rules out one value.
constexpr double kSideIsBounded = 0.75;
constexpr double kValueIsRuledOut = 0.5;
constexpr double kLeastDoubt = 1e-300;

}  // namespace

Belief::Belief(const VersionSpace& space, Prior prior)
    : space_(space),
      ceilings_(space.ceilings()),
      bounded_(ceilings_.size()),
      barriers_on_(ceilings_.size()) {
  ByDensity log_weights{};
  if (prior == Prior::kUniform) {
    for (std::size_t axis = 0; axis < bounded_.size(); ++axis) {
      bounded_[axis].fill(1 - (1 / (static_cast<double>(space.axes()[axis].top) + 1)));
    }
  } else {
    // Even steps in the log-odds, from well below one condition to well above all but one.
    const double widest = std::log((4.0 * static_cast<double>(space.schema().size())) + 16);
    ByDensity densities;
    for (std::size_t g = 0; g < kDensities; ++g) {
      densities[g] =
          1 / (1 + std::exp(widest * (1 - (2.0 * static_cast<double>(g) / (kDensities - 1)))));
      log_weights[g] = std::log(densities[g] * (1 - densities[g]));
    }
    weigh_features(densities, log_weights);
  }
  weigh_barriers(log_weights);

  const double largest = std::ranges::max(log_weights);
  double total = 0;
  for (std::size_t g = 0; g < kDensities; ++g)
    total += weights_[g] = std::exp(log_weights[g] - largest);
  for (double& weight : weights_) weight /= total;
}

void Belief::weigh_features(const ByDensity& densities, ByDensity& log_weights) {
  const Axes& axes = space_.axes();
  double conditioned = 0;
  // Features with no known condition, by the chance that one would have stayed hidden so far.
  std::map<double, double> unconditioned;
  for (std::size_t feature = 0; feature < axes.schema().size(); ++feature) {
    const std::size_t first = axes.first_of(feature);
    const std::size_t end = axes.first_of(feature + 1);
    const auto seen = static_cast<double>(std::max<std::uint64_t>(axes.seen()[feature].count(), 1));
    const bool is_ordered = axes.schema()[feature].is_ordered();
    double per_axis = is_ordered ? kSideIsBounded : kValueIsRuledOut;
    if (axes.schema()[feature].value_count() == 2 || axes.is_single_valued(feature)) per_axis = 1;
    const double freed = is_ordered ? static_cast<double>(seen > 1 && end - first == 1) : seen - 1;
    const double hidden = first == end ? 0 : std::pow(1 - per_axis, freed);

    bool has_condition = false;
    for (std::size_t i = first; i < end; ++i) has_condition |= ceilings_[i] < axes[i].top;
    ++(has_condition ? conditioned : unconditioned[hidden]);
    for (std::size_t i = first; i < end; ++i) {
      // A bound could have lain in the part of the range that the positives have crossed.
      const auto top = static_cast<double>(axes[i].top);
      const double ahead = is_ordered ? top / (top + seen - 1) : 1;
      for (std::size_t g = 0; g < kDensities; ++g) {
        const double with = densities[g] * hidden;
        const double bounded = per_axis * (has_condition ? 1 : with / (with + 1 - densities[g]));
        bounded_[i][g] = bounded * ahead / ((bounded * ahead) + 1 - bounded);
      }
    }
  }
  for (std::size_t g = 0; g < kDensities; ++g) {
    log_weights[g] += conditioned * std::log(densities[g]);
    for (const auto& [hidden, count] : unconditioned) {
      log_weights[g] += count * std::log(1 - (densities[g] * (1 - hidden)));
    }
  }
}

void Belief::weigh_barriers(ByDensity& log_weights) {
  for (const Reach& barrier : space_.barriers()) {
    if (barrier.size() == 1 && barrier[0].level > ceilings_[barrier[0].axis]) continue;
    if (crossed_.size() == kBarriersWeighed) break;
    ByDensity crossed;
    crossed.fill(1);
    for (const Step& step : barrier) {
      const ByDensity passed = passes(step);
      for (std::size_t g = 0; g < kDensities; ++g) crossed[g] *= passed[g];
      barriers_on_[step.axis].emplace_back(crossed_.size(), step.level);
    }
    for (std::size_t g = 0; g < kDensities; ++g) {
      crossed[g] = std::min(crossed[g], 1 - 1e-15);
      log_weights[g] += std::log1p(-crossed[g]);
    }
    crossed_.push_back(crossed);
  }
}

Belief::ByDensity Belief::passes(const Step& step) const {
  const std::uint64_t ceiling = ceilings_[step.axis];
  ByDensity passed{};
  if (step.level > ceiling) return passed;
  if (ceiling < space_.axes()[step.axis].top) {
    passed.fill(static_cast<double>(ceiling + 1 - step.level) / static_cast<double>(ceiling + 1));
    return passed;
  }
  const double way = static_cast<double>(step.level) / static_cast<double>(ceiling);
  for (std::size_t g = 0; g < kDensities; ++g) {
    passed[g] = std::max(1 - (bounded_[step.axis][g] * way), kLeastDoubt);
  }
  return passed;
}

double Belief::chance_of_yes(const Reach& reach) const {
  ByDensity chance = weights_;
  // A target that covers the instance is nearer to each barrier, and yet stops short of it.
  std::vector<ByDensity> crossed = crossed_;
  for (const Step& step : reach) {
    if (step.level > ceilings_[step.axis]) return 0;
    const ByDensity passed = passes(step);
    ByDensity gain;
    for (std::size_t g = 0; g < kDensities; ++g) {
      chance[g] *= passed[g];
      gain[g] = 1 / passed[g];
    }
    for (const auto& [barrier, level] : barriers_on_[step.axis]) {
      if (level < step.level) {
        const ByDensity shared = passes({step.axis, level});
        for (std::size_t g = 0; g < kDensities; ++g) crossed[barrier][g] /= shared[g];
      } else {
        for (std::size_t g = 0; g < kDensities; ++g) crossed[barrier][g] *= gain[g];
      }
    }
  }
  for (std::size_t barrier = 0; barrier < crossed.size(); ++barrier) {
    for (std::size_t g = 0; g < kDensities; ++g) {
      chance[g] *= std::max(0.0, 1 - crossed[barrier][g]) / (1 - crossed_[barrier][g]);
    }
  }
  double total = 0;
  for (const double part : chance) total += part;
  return total;
}

double Belief::log_chance_of(const Reach& member) const {
  // Products over thousands of axes underflow, so they move into the logarithm now and then.
  ByDensity logs{};
  ByDensity chance = weights_;
  const auto fold = [&] {
    for (std::size_t g = 0; g < kDensities; ++g)
      logs[g] += std::log(std::max(chance[g], kLeastDoubt));
    chance.fill(1);
  };
  fold();
  auto step = member.begin();
  for (std::size_t axis = 0, live = 0; axis < ceilings_.size(); ++axis) {
    if (ceilings_[axis] == 0) continue;
    const std::uint64_t level = step != member.end() && step->axis == axis ? (step++)->level : 0;
    const std::uint64_t top = space_.axes()[axis].top;
    for (std::size_t g = 0; g < kDensities; ++g) {
      if (ceilings_[axis] < top) {
        chance[g] /= static_cast<double>(ceilings_[axis] + 1);
      } else {
        chance[g] *=
            level == top ? 1 - bounded_[axis][g] : bounded_[axis][g] / static_cast<double>(top);
      }
    }
    if (++live % 8 == 0) fold();
  }
  fold();
  for (const ByDensity& crossed : crossed_) {
    for (std::size_t g = 0; g < kDensities; ++g) logs[g] -= std::log1p(-crossed[g]);
  }
  const double largest = std::ranges::max(logs);
  double total = 0;
  for (const double log : logs) total += std::exp(log - largest);
  return largest + std::log(total);
}

}  // namespace querist::elimination
