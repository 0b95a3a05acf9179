// The most accurate conjunction is NP-hard to find. Past a few thousand candidates a beam search
// narrows the LGG of the positives instead, while the cost of a covered negative rises from almost
// nothing until none is tolerated. Each round starts from the best of the earlier ones, so the
// concepts found nest, as those of an upward path must.

#include "querist/logic/concepts/candidates.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_set>

#include "querist/logic/concepts/closed_concepts.h"

namespace querist {
namespace {

class BeamSearch {
 public:
  BeamSearch(const ExampleIndex& index, SearchBudget& budget)
      : index_(index),
        budget_(budget),
        width_(std::clamp<std::size_t>(kStepsPerLevel / index.cost(), 2, kWidest)) {
    add(RowSet(index.rows().size()));
    add(index.positives());
    complete_ = found_.size() - 1;
  }

  void search(double cost) {
    std::vector<std::size_t> beam(found_.size());
    std::iota(beam.begin(), beam.end(), 0);
    std::ranges::stable_sort(beam, std::greater{},
                             [&](std::size_t i) { return found_[i].gain(cost); });
    beam.resize(std::min(beam.size(), width_));
    beam.push_back(complete_);  // A fresh start may do better.
    for (std::size_t depth = 0; depth < kDepth && !beam.empty(); ++depth) {
      std::vector<Move> moves;
      for (const std::size_t parent : beam) {
        if (!budget_.spend(2 * index_.cost())) return;
        for (std::size_t f = 0; f < index_.schema().size(); ++f) add_moves(parent, f, cost, moves);
      }
      std::ranges::stable_sort(moves, std::greater{}, &Move::gain);
      beam.clear();
      for (const auto& [gain, parent, condition] : moves) {
        if (beam.size() == width_ || !budget_.spend(index_.cost())) break;
        const FeatureColumn& column = index_.column(condition.feature);
        if (add(column.inside(found_[parent].cover.positives, condition.matching))) {
          beam.push_back(found_.size() - 1);
        }
      }
    }
  }

  /// A beam can miss every consistent concept. If there is one, some single positive gives one.
  void ensure_consistent() {
    const auto is_useful = [](const CoveringConcept& c) {
      return c.negatives == 0 && c.positives > 0;
    };
    if (std::ranges::any_of(found_, is_useful)) return;
    for (const std::size_t row : index_.positives()) {
      if (!budget_.spend(2 * index_.cost())) return;
      const CoveringConcept single(index_.lgg(RowSet(index_.rows().size(), {row})), index_);
      if (is_useful(single) && add(single.cover.positives)) return;
    }
  }

  std::vector<CoveringConcept> take() { return std::move(found_); }

 private:
  // On a large table the beam is narrower, so that every cost gets its round.
  static constexpr std::size_t kStepsPerLevel = 600'000;
  static constexpr std::size_t kWidest = 16;
  static constexpr std::size_t kDepth = 24;
  struct Move {
    double gain;
    std::size_t parent;
    Condition condition;
  };

  bool add(const RowSet& positives) {
    if (seen_.contains(positives)) return false;
    CoveringConcept next(index_.lgg(positives), index_);
    if (!seen_.insert(next.cover.positives).second) return false;
    found_.push_back(std::move(next));
    return true;
  }

  /// The conditions on `feature` that would improve `parent`.
  void add_moves(std::size_t parent, std::size_t feature, double cost,
                 std::vector<Move>& moves) const {
    const FeatureColumn& column = index_.column(feature);
    const auto positives = column.counts(found_[parent].cover.positives);
    const auto negatives = column.counts(found_[parent].cover.negatives);
    std::vector<std::pair<Value, double>> gains;
    for (std::size_t i = 0; i < positives.size(); ++i) {
      const double loss = cost * static_cast<double>(negatives[i]);
      if (column.values()[i] != kUnknownValue && positives[i] + negatives[i] > 0) {
        gains.emplace_back(column.values()[i], static_cast<double>(positives[i]) - loss);
      }
    }
    const auto offer = [&](ValueSet allowed, double gain) {
      if (!allowed.empty() && gain > found_[parent].gain(cost)) {
        moves.push_back({gain, parent, {feature, std::move(allowed)}});
      }
    };
    if (index_.schema()[feature].is_ordered()) {
      offer_intervals(gains, offer);
    } else if (index_.language() == Language::kConjunctions) {
      for (const auto& [value, gain] : gains) offer(ValueSet::of({value}), gain);
    } else {
      offer_sets(gains, offer);
    }
  }

  using Gains = std::vector<std::pair<Value, double>>;
  using Offer = std::function<void(ValueSet, double)>;

  /// The best interval, and the best that keeps the first value or the last.
  static void offer_intervals(const Gains& gains, const Offer& offer) {
    if (gains.empty()) return;
    std::vector<double> sums = {0};
    for (const auto& [value, gain] : gains) sums.push_back(sums.back() + gain);
    std::size_t lowest = 0;
    std::size_t highest = 1;
    std::pair<std::size_t, std::size_t> best = {0, 1};
    for (std::size_t end = 1; end < sums.size(); ++end) {
      if (sums[end - 1] < sums[lowest]) lowest = end - 1;
      if (sums[end] > sums[highest]) highest = end;
      if (sums[end] - sums[lowest] > sums[best.second] - sums[best.first]) best = {lowest, end};
    }
    const auto offer_range = [&](std::size_t start, std::size_t end) {
      offer(ValueSet::between(gains[start].first, gains[end - 1].first), sums[end] - sums[start]);
    };
    offer_range(best.first, best.second);
    offer_range(0, highest);
    offer_range(lowest, gains.size());
  }

  /// The values that gain, and all but one that loses.
  static void offer_sets(const Gains& gains, const Offer& offer) {
    std::vector<Value> gaining;
    std::vector<Value> present;
    double best = 0;
    double total = 0;
    for (const auto& [value, gain] : gains) {
      present.push_back(value);
      total += gain;
      if (gain >= 0) gaining.push_back(value);
      best += std::max(gain, 0.0);
    }
    offer(ValueSet::of(gaining), best);
    const ValueSet all = ValueSet::of(present);
    Gains worst(std::min(gains.size(), kWidest));
    std::ranges::partial_sort_copy(gains, worst, [](const auto& a, const auto& b) {
      return std::tie(a.second, a.first) < std::tie(b.second, b.first);
    });
    for (const auto& [value, gain] : worst) {
      if (gain < 0) offer(all - ValueSet::of({value}), total - gain);
    }
  }

  const ExampleIndex& index_;
  SearchBudget& budget_;
  std::size_t width_;
  std::vector<CoveringConcept> found_;
  std::size_t complete_ = 0;  // The place of the LGG of all positives.
  std::unordered_set<RowSet> seen_;
};

std::vector<CoveringConcept> searched_candidates(const ExampleIndex& index, double cost,
                                                 SearchBudget& budget) {
  const auto positives = static_cast<double>(index.positives().count());
  const auto negatives = static_cast<double>(index.negatives().count());
  BeamSearch beam(index, budget);
  double rising = (positives + 1) / (negatives + 1) / 64;
  for (; rising <= positives; rising *= 2) beam.search(rising);
  beam.search(rising);
  beam.search(cost);
  beam.ensure_consistent();
  return beam.take();
}

/// None where there are more than `most`, or listing them would leave no time for a search.
std::optional<std::vector<Conjunction>> every_candidate(const ExampleIndex& index, std::size_t most,
                                                        SearchBudget& budget) {
  std::unordered_set<Instance> distinct;  // Each is a candidate by itself.
  for (const std::size_t row : index.positives()) {
    distinct.insert(index.rows()[row].instance);
    if (distinct.size() > most) return std::nullopt;
  }
  constexpr std::uint64_t kListingSteps = 50'000'000;
  SearchBudget listing(kListingSteps,
                       [&] { return !budget.spend(SearchBudget::kStepsBetweenPolls); });
  std::vector<Conjunction> listed;
  const auto keep = [&](const Conjunction& closed) {
    listed.push_back(closed);
    return listed.size() <= most;
  };
  if (!for_each_closed_concept(index, {.min_support = 0, .of_positives = true}, listing, keep)) {
    return std::nullopt;
  }
  return listed;
}

}  // namespace

CandidateConcepts find_candidates(const ExampleIndex& index, double cost, SearchBudget& budget,
                                  std::size_t most_listed) {
  auto listed = every_candidate(index, most_listed, budget);
  if (!listed) return {searched_candidates(index, cost, budget)};
  CandidateConcepts all{.is_exhaustive = true};
  for (Conjunction& closed : *listed) all.concepts.emplace_back(std::move(closed), index);
  return all;
}

std::vector<CoveringConcept> best_for_cost(std::span<const CoveringConcept> concepts, double cost) {
  double best = -HUGE_VAL;
  for (const CoveringConcept& next : concepts) best = std::max(best, next.gain(cost));
  constexpr double kRounding = 1e-7;  // A cost such as 0.1 is not exact, and ties must survive it.
  std::map<std::pair<std::size_t, std::size_t>, const CoveringConcept*> points;
  for (const CoveringConcept& next : concepts) {
    if (next.gain(cost) >= best - kRounding)
      points.try_emplace({next.positives, next.negatives}, &next);
  }
  std::vector<CoveringConcept> tied;
  for (const auto& [point, first] : points) tied.push_back(*first);
  return tied;
}

std::vector<Compromise> compromises_among(const CandidateConcepts& candidates,
                                          const ExampleIndex& index) {
  const std::size_t positives = index.positives().count();
  const auto as = [&](const char* role, const CoveringConcept& chosen) {
    return Compromise{role, chosen.conjunction, positives - chosen.positives, chosen.negatives};
  };
  const auto prohibitive = static_cast<double>(positives + 1);
  return {as("complete", CoveringConcept(index.lgg(index.positives()), index)),
          as("consistent", best_for_cost(candidates.concepts, prohibitive).back()),
          as("accurate", best_for_cost(candidates.concepts, 1).back())};
}

}  // namespace querist
