#include "querist/learner/elimination/phrasing.h"

#include <algorithm>

namespace querist::elimination {
namespace {

// Unanswered instances with one reach, after which that reach is given up.
constexpr std::size_t kTriesPerReach = 6;
// Draws in search of an instance that is new. They are not questions.
constexpr std::size_t kDrawsPerReach = 32;
// The inside of an unanswered stretch is probed this often at first, and wholly if it is short.
constexpr std::size_t kProbesInside = 3;
constexpr std::uint64_t kShortStretch = 16;

// A value that takes just `level` on an axis: the least of them, or one drawn from `random`.
Value value_at(const Axes& axes, std::size_t axis, std::uint64_t level, Random* random) {
  const auto& [feature, kind, origin, top] = axes[axis];
  if (kind == Axis::Kind::kAllow) return origin;
  if (kind == Axis::Kind::kRaise) return origin + static_cast<Value>(level);
  if (kind == Axis::Kind::kLower) return origin - static_cast<Value>(level);
  const Feature& range = axes.schema()[feature];
  const Value other = random == nullptr ? range.min : random->between(range.min, range.max - 1);
  return other < origin ? other : other + 1;
}

}  // namespace

Phrasing::Phrasing(const VersionSpace& space, const Asked& asked, Random& random)
    : space_(space), asked_(asked), random_(random), widest_(space.axes().size(), SIZE_MAX) {
  for (const Instance* instance : asked.unanswered()) {
    const Reach reach = space.axes().reach(*instance, false);
    if (reach.empty() || space.is_barred(reach)) continue;
    ++failures_[reach];
    for (const Step& step : reach) {
      widest_[step.axis] = std::min(widest_[step.axis], (reach.size() + 1) / 2);
    }
  }
}

std::optional<Instance> Phrasing::instance_at(const Reach& reach) {
  if (const auto tried = failures_.find(reach); tried != failures_.end()) {
    if (tried->second >= kTriesPerReach) return std::nullopt;
  }
  const Axes& axes = space_.axes();
  const Instance* const model = asked_.first_positive();
  std::vector<Value> values(axes.schema().size());
  for (std::size_t draw = 0; draw < kDrawsPerReach; ++draw) {
    for (std::size_t feature = 0; feature < values.size(); ++feature) {
      const ValueSet& seen = axes.seen()[feature];
      const bool keeps_model = draw == 0 && model != nullptr && seen.contains((*model)[feature]);
      values[feature] = keeps_model ? (*model)[feature] : draw_from(seen, random_);
    }
    for (const auto& [axis, level] : reach) {
      values[axes[axis].feature] = value_at(axes, axis, level, draw == 0 ? nullptr : &random_);
    }
    Instance instance(values);
    if (!asked_.contains(instance)) return instance;
  }
  return std::nullopt;
}

std::vector<std::uint64_t> Phrasing::detours(std::size_t axis, std::uint64_t ceiling) const {
  std::vector<std::uint64_t> failed;
  for (auto at = failures_.lower_bound({{axis, 0}});
       at != failures_.end() && at->first[0].axis == axis; ++at) {
    if (at->first.size() == 1) failed.push_back(at->first[0].level);
  }
  if (failed.empty()) return {};

  std::vector<std::uint64_t> levels;
  const auto halve = [&](std::uint64_t low, std::uint64_t high) {
    if (high - low > 1) levels.push_back(low + ((high - low) / 2));
  };
  if (failed.size() <= kProbesInside || failed.back() - failed.front() <= kShortStretch) {
    for (std::size_t i = 1; i < failed.size(); ++i) halve(failed[i - 1], failed[i]);
  }
  halve(0, failed.front());
  halve(failed.back(), ceiling + 1);
  // The wider end first.
  const bool has_both_ends = failed.front() > 1 && failed.back() < ceiling;
  if (has_both_ends && ceiling + 1 - failed.back() > failed.front()) {
    std::swap(levels.back(), levels[levels.size() - 2]);
  }
  levels.insert(levels.end(), {failed.front(), failed.back()});
  return levels;
}

}  // namespace querist::elimination
