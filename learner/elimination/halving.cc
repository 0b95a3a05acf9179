// Halving without listing hypotheses. Walk away from S one axis after another: the chance of a yes
// only falls, and the question is the point where it crosses one half. Over many features that is
// adaptive group testing (Hwang 1972), and along an ordered feature it is binary search.
//
// Where a negative has several possible causes, the walk leads towards that negative. Its causes
// are then narrowed down before others are mixed in, which keeps the Belief exact.

#include "querist/learner/elimination/halving.h"

#include <algorithm>
#include <cmath>

namespace querist::elimination {
namespace {

constexpr std::size_t kRandomDraws = 1000;

using Walk = std::vector<Step>;

// Leaves one step a feature, and no more steps than the oracle seems able to answer.
Walk askable(const Walk& walk, const Axes& axes, const Phrasing& phrasing) {
  Walk kept;
  std::vector<bool> is_moved(axes.schema().size());
  std::size_t widest = SIZE_MAX;
  for (const Step& step : walk) {
    const std::size_t feature = axes[step.axis].feature;
    if (is_moved[feature] || kept.size() >= std::min(widest, phrasing.widest_question(step.axis))) {
      continue;
    }
    widest = std::min(widest, phrasing.widest_question(step.axis));
    is_moved[feature] = true;
    kept.push_back(step);
  }
  return kept;
}

// Every axis in doubt, to its ceiling. Known bounds come first, then the features with most values
// in doubt, since a question can try only one value of each.
Walk walk_outwards(const Belief& belief) {
  const Axes& axes = belief.space().axes();
  Walk walk;
  std::vector<std::size_t> in_doubt(axes.schema().size());
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (belief.ceilings()[axis] == 0) continue;
    walk.push_back({axis, belief.ceilings()[axis]});
    ++in_doubt[axes[axis].feature];
  }
  std::ranges::stable_sort(walk, std::greater<>(), [&](const Step& step) {
    return std::pair(step.level < axes[step.axis].top, in_doubt[axes[step.axis].feature]);
  });
  return walk;
}

// The greatest number from `low` up to but not including `high` that passes, given that `low` does.
template <typename Test>
std::uint64_t last_passing(std::uint64_t low, std::uint64_t high, Test passes) {
  while (high - low > 1) {
    const std::uint64_t middle = low + ((high - low) / 2);
    (passes(middle) ? low : high) = middle;
  }
  return low;
}

Reach even_point(const Walk& walk, const Belief& belief) {
  // After `whole` steps, and up to `level` of the next.
  const auto point = [&](std::size_t whole, std::uint64_t level) {
    Reach reach(walk.begin(), walk.begin() + static_cast<std::ptrdiff_t>(whole));
    if (level > 0) reach.push_back({walk[whole].axis, level});
    std::ranges::sort(reach);
    return reach;
  };
  const auto chance = [&](const Reach& reach) {
    return belief.space().is_barred(reach) ? 0 : belief.chance_of_yes(reach);
  };
  const std::size_t whole =
      last_passing(0, walk.size() + 1, [&](auto steps) { return chance(point(steps, 0)) >= 0.5; });
  if (whole == walk.size()) return point(whole, 0);
  const std::uint64_t level =
      last_passing(0, walk[whole].level, [&](auto to) { return chance(point(whole, to)) >= 0.5; });
  Reach before = point(whole, level);
  Reach after = point(whole, level + 1);
  return before.empty() || 0.5 - chance(after) < chance(before) - 0.5 ? after : before;
}

std::optional<Instance> ask_on(Walk walk, const Belief& belief, Phrasing& phrasing) {
  const auto widest = [&](const Step& step) { return phrasing.widest_question(step.axis); };
  std::ranges::stable_sort(walk, std::greater<>(), widest);
  walk = askable(walk, belief.space().axes(), phrasing);
  if (walk.empty() || !phrasing.detours(walk[0].axis, walk[0].level).empty()) return std::nullopt;
  return phrasing.instance_at(even_point(walk, belief));
}

}  // namespace

std::optional<Instance> halving_question(const Belief& belief, Phrasing& phrasing) {
  const std::vector<Reach>& barriers = belief.space().barriers();
  const auto unexplained = std::ranges::find_if(barriers, [](auto& b) { return b.size() > 1; });
  if (unexplained != barriers.end()) {
    if (auto question = ask_on(*unexplained, belief, phrasing)) return question;
  }
  const Walk outwards = walk_outwards(belief);
  if (auto question = ask_on(outwards, belief, phrasing)) return question;

  // What is left went unanswered before: try each axis by itself.
  for (const Step& step : outwards) {
    std::vector<std::uint64_t> levels = phrasing.detours(step.axis, step.level);
    if (levels.empty()) levels = {even_point({step}, belief)[0].level, 1, step.level};
    for (const std::uint64_t level : levels) {
      if (auto question = phrasing.instance_at({{step.axis, level}})) return question;
    }
  }
  return std::nullopt;
}

std::optional<Instance> random_question(const VersionSpace& space, const Asked& asked,
                                        Phrasing& phrasing, Random& random) {
  const Axes& axes = space.axes();
  const std::vector<std::uint64_t> ceilings = space.ceilings();
  std::vector<ValueSet> possible;
  for (const Feature& feature : axes.schema()) possible.push_back(ValueSet::all_of(feature));
  Walk in_doubt;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    ValueSet& values = possible[axes[axis].feature];
    values = values & axes.allowed(axis, ceilings[axis]);
    if (ceilings[axis] > 0) in_doubt.push_back({axis, 1 + random.below(ceilings[axis])});
  }
  if (in_doubt.empty()) return std::nullopt;
  std::vector<Value> values(possible.size());
  for (std::size_t draw = 0; draw < kRandomDraws; ++draw) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = draw_from(possible[i], random);
    Instance instance(values);
    if (space.classify(instance) == Label::kUnknown && !asked.contains(instance)) return instance;
  }
  random.shuffle(in_doubt);
  for (const Step& step : in_doubt) {
    if (auto question = phrasing.instance_at({step})) return question;
  }
  return std::nullopt;
}

}  // namespace querist::elimination
