// Branch and prune (Van Hentenryck, McAllester and Kapur, 1997): halve a box until intervals settle
// every demand. It finds a case in about the logarithm of the ranges, whatever the arithmetic. To
// show that there is none, it may have to walk along a whole border.
#include "querist/logic/constraints/arithmetic/box_search.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace querist::arithmetic {
namespace {

class BoxSearch {
 public:
  BoxSearch(std::span<const Demand> demands, std::vector<Value>& point, SearchBudget& budget)
      : demands_(demands), point_(point), budget_(budget), failures_(demands.size()) {
    for (const Value value : point) box_.push_back({value, value});
  }

  /// Mends one demand after another by moving a single value, and breaks none on the way.
  bool mend(const Box& whole) {
    for (std::size_t i = 0; i < demands_.size(); ++i) {
      const auto moves = [&](std::size_t feature) { return move(feature, whole[feature], i); };
      if (status_of(i) != Label::kPositive && std::ranges::none_of(*demands_[i].features, moves)) {
        return false;
      }
    }
    return true;
  }

  bool search(Box whole) {
    box_ = std::move(whole);
    std::vector<std::size_t> all(demands_.size());
    std::iota(all.begin(), all.end(), 0);
    return descend(all);
  }

  void take_point() {
    for (std::size_t i = 0; i < point_.size(); ++i) point_[i] = nearest_in_box(i);
  }

 private:
  [[nodiscard]] Value nearest_in_box(std::size_t feature) const {
    return std::clamp(point_[feature], box_[feature].min, box_[feature].max);
  }

  [[nodiscard]] Label status_of(std::size_t demand) const {
    const Label met = classify(*demands_[demand].relation, box_);
    return met == Label::kUnknown ? met : label_of(met == label_of(demands_[demand].is_met));
  }

  bool move(std::size_t feature, const Interval& line, std::size_t broken) {
    std::vector<std::size_t> kept{broken};
    for (std::size_t i = 0; i < demands_.size(); ++i) {
      if (std::ranges::binary_search(*demands_[i].features, feature) &&
          status_of(i) == Label::kPositive) {
        kept.push_back(i);
      }
    }
    const Value from = point_[feature];
    const Interval before = box_[feature];
    std::optional<Value> best;
    for (const Interval side : {Interval{line.min, from}, Interval{from, line.max}}) {
      box_[feature] = side;
      if (!descend(kept)) continue;
      const Value found = nearest_in_box(feature);
      if (!best || std::abs(found - from) < std::abs(*best - from)) best = found;
    }
    box_[feature] = best ? Interval{*best, *best} : before;
    return best.has_value();
  }

  /// Where it succeeds, every instance in box_ fulfils the demands.
  bool descend(const std::vector<std::size_t>& doubtful) {
    if (!budget_.spend(doubtful.size())) return false;
    std::vector<std::size_t> open;
    for (const std::size_t i : doubtful) {
      const Label status = status_of(i);
      if (status == Label::kUnknown) open.push_back(i);
      if (status != Label::kNegative) continue;
      ++failures_[i];
      return false;
    }
    if (open.empty()) return true;
    // The demand that failed most goes first, so that the others do not multiply its dead ends.
    const std::size_t hardest = std::ranges::max(open, {}, [&](auto i) { return failures_[i]; });
    const std::size_t feature = std::ranges::max(
        *demands_[hardest].features, {}, [&](std::size_t f) { return box_[f].max - box_[f].min; });
    const Interval both = box_[feature];
    const Value middle = std::midpoint(both.min, both.max);
    Interval near{both.min, middle};
    Interval far{middle + 1, both.max};
    if (point_[feature] > middle) std::swap(near, far);
    for (const Interval& half : {near, far}) {
      box_[feature] = half;
      if (descend(open)) return true;
    }
    box_[feature] = both;
    return false;
  }

  std::span<const Demand> demands_;
  std::vector<Value>& point_;
  SearchBudget& budget_;
  std::vector<std::uint64_t> failures_;
  Box box_;
};

bool add_stretches(std::span<const Relation> relations, Box& box, std::size_t feature,
                   Interval values, std::vector<Interval>& stretches, SearchBudget& budget) {
  constexpr std::size_t kMostStretches = 2'000'000;
  if (!budget.spend(1) || stretches.size() > kMostStretches) return false;
  box[feature] = values;
  const Label met = classify_all(relations, box);
  if (met == Label::kPositive && !stretches.empty() && stretches.back().max + 1 == values.min) {
    stretches.back().max = values.max;
  } else if (met == Label::kPositive) {
    stretches.push_back(values);
  }
  if (met != Label::kUnknown) return true;
  const Value middle = std::midpoint(values.min, values.max);
  return add_stretches(relations, box, feature, {values.min, middle}, stretches, budget) &&
         add_stretches(relations, box, feature, {middle + 1, values.max}, stretches, budget);
}

}  // namespace

Finding search_box(std::span<const Demand> demands, Box box, std::vector<Value>& point,
                   SearchBudget& budget) {
  BoxSearch search(demands, point, budget);
  if (search.mend(box) || search.search(std::move(box))) {
    search.take_point();
    return Finding::kFound;
  }
  return budget.is_spent() ? Finding::kGaveUp : Finding::kNone;
}

std::optional<ValueSet> values_meeting(std::span<const Relation> relations, Box& box,
                                       std::size_t feature, const ValueSet& among,
                                       SearchBudget& budget) {
  const Interval before = box[feature];
  std::vector<Interval> stretches;
  const bool is_whole = std::ranges::all_of(among.intervals(), [&](const Interval& values) {
    return add_stretches(relations, box, feature, values, stretches, budget);
  });
  box[feature] = before;
  return is_whole ? std::optional(ValueSet::merging(std::move(stretches))) : std::nullopt;
}

Label classify_all(std::span<const Relation> relations, const Box& box) {
  Label all = Label::kPositive;
  for (const Relation& relation : relations) {
    const Label met = classify(relation, box);
    if (met == Label::kNegative) return met;
    if (met == Label::kUnknown) all = met;
  }
  return all;
}

}  // namespace querist::arithmetic
