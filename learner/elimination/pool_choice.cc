// A pool can be large, so a cheap pass ranks the rows as if the axes were independent, and only the
// best of them are weighed in full.

#include "querist/learner/elimination/pool_choice.h"

#include <algorithm>
#include <set>

namespace querist::elimination {
namespace {

// Rows times axes that one pass may rank. A larger pool is sampled evenly.
constexpr std::size_t kRankingWork = 3'000'000;
constexpr std::size_t kRowsLookedAt = 2048;
constexpr std::size_t kRowsWeighed = 128;

class RowRanking {
 public:
  explicit RowRanking(const Belief& belief) : space_(belief.space()) {
    for (std::size_t axis = 0; axis < belief.ceilings().size(); ++axis) {
      const std::uint64_t ceiling = belief.ceilings()[axis];
      const double loss = ceiling == 0 ? 0 : 1 - belief.chance_of_yes({{axis, ceiling}});
      slopes_.push_back({space_.axes()[axis], ceiling,
                         loss / static_cast<double>(std::max<std::uint64_t>(ceiling, 1))});
    }
    std::ranges::stable_sort(slopes_, {}, &Slope::ceiling);
  }

  // None where the row is plainly settled: it lies past a ceiling, or within S.
  [[nodiscard]] std::optional<double> rough_chance(const Instance& row) const {
    double chance = 1;
    std::uint64_t departures = 0;
    for (const Slope& slope : slopes_) {
      const std::uint64_t level = level_on(slope.axis, row);
      if (level > slope.ceiling) return std::nullopt;
      departures |= level;
      chance *= 1 - (slope.loss_per_level * static_cast<double>(static_cast<std::int64_t>(level)));
    }
    return departures == 0 && row.is_complete() ? std::nullopt : std::optional(chance);
  }

  // As VersionSpace::is_barred(), without the cost of making a reach.
  [[nodiscard]] bool is_barred(const Instance& row) const {
    return std::ranges::any_of(space_.barriers(), [&](const Reach& barrier) {
      return std::ranges::all_of(barrier, [&](const Step& step) {
        return level_on(space_.axes()[step.axis], row) >= step.level;
      });
    });
  }

 private:
  struct Slope {
    Axis axis;
    std::uint64_t ceiling;
    double loss_per_level;
  };

  static std::uint64_t level_on(const Axis& axis, const Instance& row) {
    const Value value = row[axis.feature];
    return value == kUnknownValue ? 0 : axis.level_of(value);
  }

  const VersionSpace& space_;
  std::vector<Slope> slopes_;
};

struct RankedRow {
  auto operator<=>(const RankedRow&) const = default;

  double evenness;
  std::uint64_t lot;  // Breaks ties.
  std::size_t place;
};

double evenness(double chance) { return std::min(chance, 1 - chance); }

}  // namespace

PoolChoice::PoolChoice(const std::vector<Example>& pool, const Asked& asked, Random& random)
    : pool_(pool), asked_(asked), random_(random) {
  reopen();
}

void PoolChoice::reopen() {
  rows_.clear();
  for (const Example& row : pool_) rows_.push_back(&row.instance);
}

std::optional<Instance> PoolChoice::most_informative(const Belief& belief) {
  const VersionSpace& space = belief.space();
  const RowRanking ranking(belief);
  const Instance* best = nullptr;
  while (best == nullptr && !rows_.empty()) {
    const std::size_t stride = 1 + (rows_.size() * space.axes().size() / kRankingWork);
    std::vector<RankedRow> ranked;
    for (std::size_t i = random_.below(stride); i < rows_.size(); i += stride) {
      if (const std::optional<double> chance = ranking.rough_chance(*rows_[i])) {
        ranked.push_back({evenness(*chance), random_.next(), i});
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
      const Instance*& row = rows_[ranked.back().place];
      looked_at += best != nullptr ? 1 : 0;
      if (ranking.is_barred(*row) || asked_.contains(*row) ||
          (!row->is_complete() && space.classify(*row) != Label::kUnknown)) {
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

}  // namespace querist::elimination
