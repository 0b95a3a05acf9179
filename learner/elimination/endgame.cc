#include "querist/learner/elimination/endgame.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

namespace querist::elimination {
namespace {

using Members = std::uint32_t;  // A bit for each.
constexpr std::size_t kMostMembers = 32;
constexpr std::size_t kMostPositions = 5'000;

// The levels of every member, or nothing if there are too many.
std::vector<Reach> list_levels(const Belief& belief) {
  std::vector<Reach> members(1);
  for (std::size_t axis = 0; axis < belief.ceilings().size(); ++axis) {
    for (std::size_t i = 0, before = members.size(); i < before; ++i) {
      for (std::uint64_t level = 1; level <= belief.ceilings()[axis]; ++level) {
        Reach higher = members[i];
        higher.push_back({axis, level});
        if (belief.space().is_barred(higher)) break;
        if (members.size() == kMostMembers) return {};
        members.push_back(std::move(higher));
      }
    }
  }
  return members;
}

struct Split {
  Reach reach;
  Members yes = 0;
  double imbalance = 0;
};

class Minimax {
 public:
  explicit Minimax(const std::vector<Split>& splits) : splits_(splits) {}

  // The first split of a shortest plan; null if the search is too long.
  const Split* first_of_best_plan(Members all) {
    for (std::size_t depth = 1; depth < kMostMembers && positions_ < kMostPositions; ++depth) {
      if (const Split* first = plan(all, depth)) return first;
    }
    return nullptr;
  }

 private:
  const Split* plan(Members left, std::size_t depth) {
    for (const Split& split : splits_) {
      const Members yes = left & split.yes;
      const Members no = left & ~split.yes;
      const auto larger = static_cast<std::size_t>(std::max(std::popcount(yes), std::popcount(no)));
      if (yes == 0 || no == 0 || larger > std::size_t{1} << (depth - 1)) continue;
      if (can_finish(yes, depth - 1) && can_finish(no, depth - 1)) return &split;
    }
    return nullptr;
  }

  bool can_finish(Members left, std::size_t depth) {
    if (static_cast<std::size_t>(std::popcount(left)) <= depth + 1) return true;
    const std::uint64_t key = (depth << kMostMembers) | left;
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    const bool can = ++positions_ < kMostPositions && plan(left, depth) != nullptr;
    return known_[key] = can;
  }

  const std::vector<Split>& splits_;
  std::unordered_map<std::uint64_t, bool> known_;
  std::size_t positions_ = 0;
};

std::vector<double> chances_of(const std::vector<Reach>& members, const Belief& belief) {
  std::vector<double> chances;
  for (const Reach& member : members) chances.push_back(belief.log_chance_of(member));
  const double largest = std::ranges::max(chances);
  double total = 0;
  for (double& chance : chances) total += chance = std::exp(chance - largest);
  for (double& chance : chances) chance /= total;
  return chances;
}

}  // namespace

std::optional<Instance> endgame_question(const Belief& belief, Phrasing& phrasing) {
  const std::vector<Reach> members = list_levels(belief);
  if (members.size() < 2) return std::nullopt;
  const std::vector<double> chances = chances_of(members, belief);

  // An instance in doubt has the reach of a member: the least one that covers it.
  const Axes& axes = belief.space().axes();
  const auto feature_of = [&](const Step& step) { return axes[step.axis].feature; };
  std::vector<Split> splits;
  for (const Reach& reach : std::span(members).subspan(1)) {
    if (std::ranges::adjacent_find(reach, {}, feature_of) != reach.end()) continue;
    Split split{.reach = reach, .imbalance = -0.5};
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (!is_within(reach, members[i])) continue;
      split.yes |= Members{1} << i;
      split.imbalance += chances[i];
    }
    // Rounded, so that a tie is one on every platform.
    split.imbalance = std::round(std::abs(split.imbalance) * 1e9);
    splits.push_back(std::move(split));
  }
  std::ranges::stable_sort(splits, {}, &Split::imbalance);

  double bits_saved = std::log2(static_cast<double>(members.size()));
  for (const double chance : chances) bits_saved += chance > 0 ? chance * std::log2(chance) : 0;
  if (bits_saved < 1 && !phrasing.has_failures()) {
    const Members all = ~Members{0} >> (kMostMembers - members.size());
    // Among equally short plans, the one that starts with the most even count.
    std::vector<Split> by_count = splits;
    std::ranges::stable_sort(by_count, {}, [&](const Split& split) {
      return std::abs((2 * std::popcount(split.yes)) - std::popcount(all));
    });
    if (const Split* first = Minimax(by_count).first_of_best_plan(all)) {
      if (auto question = phrasing.instance_at(first->reach)) return question;
    }
  }
  for (const Split& split : splits) {
    if (auto question = phrasing.instance_at(split.reach)) return question;
  }
  return std::nullopt;
}

}  // namespace querist::elimination
