// A pool can be large, so a cheap pass ranks the rows as if the axes were independent, and only the
// best of them are weighed in full.

#include "querist/learner/elimination/pool_choice.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace querist {
namespace {

constexpr std::size_t kRowsRanked = 200'000;
constexpr std::size_t kRowsLookedAt = 4096;
constexpr std::size_t kRowsWeighed = 128;

class RoughChance {
 public:
  explicit RoughChance(const Belief& belief) {
    for (std::size_t axis = 0; axis < belief.ceilings().size(); ++axis) {
      const std::uint64_t ceiling = belief.ceilings()[axis];
      const double loss = ceiling == 0 ? 0 : 1 - belief.chance_of_yes({{axis, ceiling}});
      slopes_.push_back({belief.space().axes()[axis], ceiling,
                         loss / static_cast<double>(std::max<std::uint64_t>(ceiling, 1))});
    }
    std::ranges::stable_sort(slopes_, {}, &Slope::ceiling);
  }

  // None where the row lies past a ceiling, and so is negative.
  [[nodiscard]] std::optional<double> of(const Instance& row) const {
    double chance = 1;
    for (const Slope& slope : slopes_) {
      const Value value = row[slope.axis.feature];
      const std::uint64_t level = value == kUnknownValue ? 0 : slope.axis.level_of(value);
      if (level > slope.ceiling) return std::nullopt;
      chance *= 1 - (slope.loss_per_level * static_cast<double>(static_cast<std::int64_t>(level)));
    }
    return chance;
  }

 private:
  struct Slope {
    Axis axis;
    std::uint64_t ceiling;
    double loss_per_level;
  };
  std::vector<Slope> slopes_;
};

double evenness(double chance) { return std::min(chance, 1 - chance); }

}  // namespace

PoolChoice::PoolChoice(const std::vector<Example>& pool, std::uint64_t seed) {
  for (const Example& row : pool) shuffled_.push_back(&row.instance);
  Random(seed).shuffle(shuffled_);
  reopen();
}

std::optional<Instance> PoolChoice::most_informative(const Belief& belief, const Asked& asked) {
  const VersionSpace& space = belief.space();
  const RoughChance rough(belief);
  const Instance* best = nullptr;
  while (best == nullptr && !rows_.empty()) {
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t i = rows_.size() - std::min(rows_.size(), kRowsRanked); i < rows_.size();
         ++i) {
      if (const std::optional<double> chance = rough.of(*rows_[i])) {
        ranked.emplace_back(evenness(*chance), i);
      } else {
        rows_[i] = nullptr;
      }
    }
    std::ranges::make_heap(ranked);

    double best_evenness = -1;
    std::set<Reach> weighed;
    for (std::size_t looked_at = 0;
         !ranked.empty() && looked_at < kRowsLookedAt && weighed.size() < kRowsWeighed;
         ranked.pop_back()) {
      std::ranges::pop_heap(ranked);
      const Instance*& row = rows_[ranked.back().second];
      looked_at += best != nullptr ? 1 : 0;
      if (asked.contains(*row) || space.classify(*row) != Label::kUnknown) {
        row = nullptr;
        continue;
      }
      const auto [reach, is_new] = weighed.insert(space.axes().reach(*row, false));
      if (!is_new) continue;
      const double own = evenness(belief.chance_of_yes(*reach));
      if (own > best_evenness) std::tie(best_evenness, best) = std::pair(own, row);
    }
    std::erase(rows_, nullptr);
  }
  return best != nullptr ? std::optional(*best) : std::nullopt;
}

}  // namespace querist
