#include "querist/learner/elimination/guessing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace querist::elimination {

bool Guessing::pays(const VersionSpace& space, Prior prior) const {
  const double doubt = doubt_in(space);
  // A dear query is tried just once, and only where much is at stake.
  const bool is_cheap = cost_ <= 1;
  if (poor_ < rich_ + (is_cheap ? 2 : 1) &&
      (is_cheap || doubt >= 8 * cost_ * std::log2(doubt + 2))) {
    return true;
  }
  // A counterexample frees at least one feature; along a long range that is next to nothing.
  const auto ceilings = space.ceilings();
  const double levels = std::accumulate(ceilings.begin(), ceilings.end(), 0.0);
  if (std::max(cost_, 0.01) * levels <= doubt / 4) return true;
  const double is_target = std::exp(Belief(space, prior).log_chance_of({}));
  return is_target * doubt > (is_cheap ? cost_ * (1 - is_target) : cost_);
}

Conjunction Guessing::lone_guess(const VersionSpace& space) const {
  if (poor_ < rich_ + 2) return *space.specific();
  const Axes& axes = space.axes();
  const std::vector<std::uint64_t> ceilings = space.ceilings();
  Conjunction guess;
  Reach levels;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    levels.push_back({axis, ceilings[axis] / 2});
    while (levels.back().level > 0 && space.is_barred(levels)) levels.back().level /= 2;
    guess.conditions.push_back({axes[axis].feature, axes.allowed(axis, levels.back().level)});
    if (levels.back().level == 0) levels.pop_back();
  }
  return normalised(guess, axes.schema());
}

void Guessing::learn(double doubt_before, double doubt_after) {
  ++(doubt_before - doubt_after >= 2 * std::max(cost_, 1.0) ? rich_ : poor_);
}

double Guessing::doubt_in(const VersionSpace& space) {
  double bits = 0;
  for (const std::uint64_t ceiling : space.ceilings())
    bits += std::log2(static_cast<double>(ceiling) + 1);
  return bits;
}

}  // namespace querist::elimination
