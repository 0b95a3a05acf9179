// G on demand. A member of G is a least set of cuts that keeps every negative out, so this is the
// search for minimal hitting sets of Murakami and Uno (2014): add a cut against the first negative
// that is still covered, and go on only while each cut has a negative that no other keeps out.

#include <algorithm>
#include <deque>

#include "querist/logic/concepts/version_space/version_space.h"

namespace querist {
namespace {

struct Cut {
  std::size_t feature = 0;
  ValueSet allowed;
  std::span<const std::size_t> excluded;  // The barriers that it keeps out.
  std::span<const std::size_t> nearest;   // Of those, the ones that any weaker cut lets in.
  std::uint64_t level = 0;                // The least that it keeps out on its axis.
  bool is_available = true;
};

class BoundarySearch {
 public:
  BoundarySearch(const VersionSpace& space, std::size_t most, std::uint64_t work)
      : axes_(space.axes()),
        barriers_(space.barriers()),
        most_(most),
        work_(work),
        cuts_on_(axes_.size()),
        hits_(barriers_.size()) {
    std::vector<std::vector<std::pair<std::uint64_t, std::size_t>>> uses(axes_.size());
    for (std::size_t i = 0; i < barriers_.size(); ++i) {
      for (const Step& step : barriers_[i]) uses[step.axis].emplace_back(step.level, i);
    }
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      if (picks_a_value(axes_[axis].feature)) {
        add_value_cut(axis);
      } else {
        add_level_cuts(axis, uses[axis]);
      }
    }
  }

  Listing run() {
    extend(0);
    std::ranges::sort(found_.hypotheses);
    return std::move(found_);
  }

 private:
  // With no positive value to keep, a single-valued condition may name any value.
  [[nodiscard]] bool picks_a_value(std::size_t feature) const {
    return axes_.is_open(feature) && axes_.is_single_valued(feature);
  }

  void add_value_cut(std::size_t axis) {
    const std::size_t feature = axes_[axis].feature;
    auto& excluded = lists_.emplace_back();
    for (std::size_t i = 0; i < barriers_.size(); ++i) {
      auto step = std::ranges::lower_bound(barriers_[i], axes_.first_of(feature), {}, &Step::axis);
      if (step != barriers_[i].end() && step->axis == axis) ++step;
      if (step != barriers_[i].end() && axes_[step->axis].feature == feature) excluded.push_back(i);
    }
    const Value value = axes_[axis].origin;
    cuts_on_[axis].push_back({feature, ValueSet::between(value, value), excluded, excluded, 1});
  }

  void add_level_cuts(std::size_t axis, std::vector<std::pair<std::uint64_t, std::size_t>>& uses) {
    std::ranges::sort(uses, std::greater<>());
    auto& by_level = lists_.emplace_back();
    for (const auto& use : uses) by_level.push_back(use.second);
    for (std::size_t from = 0, to = 0; from < uses.size(); from = to) {
      const std::uint64_t level = uses[from].first;
      while (to < uses.size() && uses[to].first == level) ++to;
      const auto excluded = std::span<const std::size_t>(by_level).first(to);
      cuts_on_[axis].push_back({axes_[axis].feature, axes_.allowed(axis, level - 1), excluded,
                                excluded.subspan(from), level});
    }
  }

  // Takes the available cuts that keep `barrier` out, and marks them as unavailable.
  std::vector<Cut*> take_cuts_against(const Reach& barrier) {
    std::vector<Cut*> taken;
    const auto take = [&](std::size_t axis, std::uint64_t level) {
      spend(cuts_on_[axis].size());
      for (Cut& cut : cuts_on_[axis]) {
        if (!cut.is_available || cut.level > level) continue;
        cut.is_available = false;
        taken.push_back(&cut);
      }
    };
    for (const Step& step : barrier) {
      const std::size_t feature = axes_[step.axis].feature;
      if (!picks_a_value(feature)) {
        take(step.axis, step.level);
        continue;
      }
      for (auto axis = axes_.first_of(feature); axis < axes_.first_of(feature + 1); ++axis) {
        if (axis != step.axis) take(axis, 1);
      }
    }
    return taken;
  }

  bool is_needed(const Cut* cut) {
    return std::ranges::any_of(cut->nearest, [&](std::size_t barrier) {
      spend(1);
      return hits_[barrier] == 1;
    });
  }

  bool leaves_a_value(std::size_t feature) {
    if (!axes_.is_open(feature)) return true;
    spend(chosen_.size() + 20);
    ValueSet left = ValueSet::all_of(axes_.schema()[feature]);
    for (const Cut* cut : chosen_) {
      if (cut->feature == feature) left = left & cut->allowed;
    }
    return !left.empty();
  }

  void extend(std::size_t barrier) {
    for (; barrier < barriers_.size() && hits_[barrier] > 0; ++barrier) spend(1);
    if (barrier == barriers_.size()) {
      emit();
      return;
    }
    for (Cut* cut : take_cuts_against(barriers_[barrier])) {
      found_.truncated = found_.truncated || work_ == 0;
      if (found_.truncated) return;
      spend(cut->excluded.size());
      bool overlaps = false;
      for (const std::size_t i : cut->excluded) overlaps = ++hits_[i] > 1 || overlaps;
      chosen_.push_back(cut);
      const auto needed = [&](const Cut* chosen) { return is_needed(chosen); };
      if ((!overlaps || std::ranges::all_of(chosen_, needed)) && leaves_a_value(cut->feature)) {
        extend(barrier + 1);
      }
      chosen_.pop_back();
      for (const std::size_t i : cut->excluded) --hits_[i];
      cut->is_available = true;
    }
  }

  void emit() {
    found_.truncated = found_.hypotheses.size() == most_;
    if (found_.truncated) return;
    Conjunction member;
    for (const Cut* cut : chosen_) member.conditions.push_back({cut->feature, cut->allowed});
    found_.hypotheses.push_back(normalised(member, axes_.schema()));
  }

  void spend(std::uint64_t steps) { work_ -= std::min(work_, steps); }

  const Axes& axes_;
  const std::vector<Reach>& barriers_;
  std::size_t most_;
  std::uint64_t work_;
  std::deque<std::vector<std::size_t>> lists_;  // What the cuts' spans point into.
  std::vector<std::vector<Cut>> cuts_on_;
  std::vector<std::size_t> hits_;  // For each barrier, the chosen cuts that keep it out.
  std::vector<const Cut*> chosen_;
  Listing found_;
};

}  // namespace

Listing VersionSpace::general(std::size_t most, std::uint64_t work) const {
  if (is_empty_) return {};
  if (!has_positive_ && has_one_member()) return {{Conjunction::nothing()}};
  return BoundarySearch(*this, most, work).run();
}

}  // namespace querist
