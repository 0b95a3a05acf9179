// The refusals give each term a limit that they all pass. The positives that pass it too must be
// shut out by a guard: a few sides of the hull. Positives are taken nearest to the hull first,
// which ends the search for most terms after a few steps. With many numbers, only the most
// suspected ones are put into the rarer shapes.
#include "querist/learner/constraints/relations/term_search.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "querist/learner/constraints/relations/shapes.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {
namespace {

constexpr std::size_t kRefusalsSampled = 8;
constexpr std::size_t kMostGuardSteps = 100;

double arrangements(std::size_t numbers, const TermShape& shape) {
  double count = 1;
  for (std::size_t i = 0, run = 1; i < shape.variables; ++i) {
    run = shape.is_like_the_one_before[i] ? run + 1 : 1;
    count *= (static_cast<double>(numbers) - static_cast<double>(i)) / static_cast<double>(run);
  }
  return count;
}

/// A number is suspected where a refusal and a positive differ in little else, and where the
/// refusals' values stand apart from the positives'.
std::vector<std::size_t> numbers_by_suspicion(const RefusalsToExplain& refusals) {
  const KnownCases& cases = refusals.cases;
  std::vector<std::size_t> numbers = cases.numbers.features;
  if (numbers.size() <= tuning::kNumbersInFocus) return numbers;
  std::vector<double> nearness(cases.schema.size());
  std::vector<double> shift(cases.schema.size());
  const auto sample = refusals.places.last(std::min(refusals.places.size(), 3 * kRefusalsSampled));
  std::vector<std::size_t> differing;
  for (const std::size_t place : sample) {
    const Instance& refusal = cases.refusals[place].instance;
    for (const Instance& positive : cases.positives) {
      differing.clear();
      for (const std::size_t f : numbers) {
        shift[f] += static_cast<double>(refusal[f] - positive[f]);
        if (refusal[f] != positive[f]) differing.push_back(f);
      }
      for (const std::size_t f : differing)
        nearness[f] = std::max(nearness[f], 1 / static_cast<double>(differing.size()));
    }
  }
  const auto pairs = static_cast<double>(sample.size() * cases.positives.size());
  std::ranges::stable_sort(numbers, std::greater(), [&](std::size_t f) {
    const auto values = static_cast<double>(cases.schema[f].value_count());
    return std::sqrt(refusals.factors[f]) * (nearness[f] + (std::abs(shift[f]) / pairs / values));
  });
  return numbers;
}

class TermSearch {
 public:
  TermSearch(const RefusalsToExplain& refusals, double other_weight)
      : given_(refusals),
        cases_(refusals.cases),
        beyond_(refusals.sides.positives_beyond()),
        sides_of_(cases_.positives.size()),
        nearest_first_(cases_.positives.size()),
        measures_(cases_.positives.size()),
        heaviest_(other_weight) {
    for (std::size_t side = 0; side < beyond_.size(); ++side) {
      for (const std::size_t positive : beyond_[side]) sides_of_[positive].push_back(side);
    }
    std::iota(nearest_first_.begin(), nearest_first_.end(), 0);
    std::ranges::stable_sort(nearest_first_, {},
                             [&](std::size_t i) { return sides_of_[i].size(); });
  }

  std::vector<Suspect> run() {
    std::vector<NumberTerm> found = cases_.products.terms();
    std::ranges::copy(cases_.amounts.terms(given_.kind), std::back_inserter(found));
    for (const NumberTerm& term : found) {
      term_ = term;
      try_term(term.shape->prior);
    }
    const std::vector<std::size_t> numbers = numbers_by_suspicion(given_);
    const double share =
        static_cast<double>(numbers.size()) / static_cast<double>(cases_.schema.size());
    for (const auto& shape : usual_shapes()) {
      if (shape->variables > numbers.size()) continue;
      std::size_t focus = numbers.size();
      while (focus > tuning::kNumbersInFocus && shape->variables > 1 &&
             arrangements(focus, *shape) > tuning::kTermsForAPrior * shape->prior)
        --focus;
      term_ = {shape, {}};
      arrange({numbers.data(), focus}, share * shape->prior / arrangements(numbers.size(), *shape));
    }
    std::ranges::stable_sort(found_, std::greater(), &Found::weight);
    std::vector<Suspect> suspects;
    for (const Found& each : found_) {
      if (suspects.size() == tuning::kMostTermsKept || is_negligible(each.weight)) break;
      suspects.push_back(suspect_of(each));
    }
    return suspects;
  }

 private:
  struct Found {
    NumberTerm term;
    std::vector<std::size_t> guard;
    Interval possible;
    double weight;
  };

  [[nodiscard]] bool is_negligible(double weight) const {
    return weight <= heaviest_ * tuning::kLeastTermWeight;
  }

  void arrange(std::span<const std::size_t> numbers, double prior) {
    std::vector<std::size_t>& features = term_.features;
    if (features.size() == term_.shape->variables) return try_term(prior);
    const bool must_ascend = term_.shape->is_like_the_one_before[features.size()];
    for (const std::size_t f : numbers) {
      if ((must_ascend && f < features.back()) || std::ranges::count(features, f) > 0) continue;
      features.push_back(f);
      arrange(numbers, prior * given_.factors[f]);
      features.pop_back();
    }
  }

  /// Sets the highest limit that these refusals pass. False if there is none.
  bool find_ceiling(std::span<const std::size_t> places) {
    const Interval bounds = term_.shape->limits();
    ceiling_ = bounds.max;
    for (const std::size_t place : places) {
      const Value measure = term_.measure(cases_.refusals[place].numbers.data());
      if (measure <= bounds.min) return false;
      ceiling_ = std::min(ceiling_, measure - 1);
    }
    return true;
  }

  void try_term(double prior) {
    prior_ = prior;
    if (is_negligible(prior) || !term_.is_sound(cases_.numbers)) return;
    ++turn_;
    const auto all = given_.places;
    if (all.size() > kRefusalsSampled &&
        !(find_ceiling(all.last(kRefusalsSampled)) && find_guards()))
      return;
    if (!find_ceiling(all) || !find_guards() || term_.is_a_range_in_disguise(cases_.numbers))
      return;
    for (const std::vector<std::size_t>& guard : guards_) weigh(guard);
  }

  Value measure_at(std::size_t positive) {
    auto& [turn, measure] = measures_[positive];
    if (std::exchange(turn, turn_) != turn_)
      measure = term_.measure(cases_.numbers_of_positives[positive].data());
    return measure;
  }

  /// Finds the shortest ones.
  bool find_guards() {
    constexpr double kCommonShape = 0.02;
    const TermShape& shape = *term_.shape;
    const bool is_rare = shape.origin == TermShape::Origin::kUsual && shape.prior < kCommonShape;
    const std::size_t longest = shape.variables == 1 ? 4 : (is_rare ? 1 : 3);
    guards_.clear();
    steps_ = 0;
    for (length_ = 0; length_ <= longest && guards_.empty(); ++length_)
      extend_guard(0, prior_ * tuning::kShareOfGuards[length_]);
    return !guards_.empty();
  }

  [[nodiscard]] double prior_of(std::size_t side, std::size_t place_in_guard) const {
    // A guard is seldom about the numbers of its own relation.
    constexpr double kOwnNumber = 0.1;
    const HullSides::Side& its = given_.sides.all()[side];
    const bool is_own = std::ranges::count(term_.features, its.seen->feature) > 0;
    return its.suspicion * (is_own ? kOwnNumber : 1) * static_cast<double>(place_in_guard + 1) /
           static_cast<double>(cases_.schema.size());
  }

  void extend_guard(std::size_t from, double weight) {
    if (is_negligible(weight) || ++steps_ > kMostGuardSteps) return;
    bool has_a_positive = from > 0;
    for (; from < nearest_first_.size(); ++from) {
      const std::size_t positive = nearest_first_[from];
      const auto shuts_out = [&](std::size_t side) { return beyond_[side].contains(positive); };
      if (std::ranges::any_of(guard_, shuts_out)) continue;
      has_a_positive = true;
      if (measure_at(positive) > ceiling_) break;
    }
    if (from == nearest_first_.size()) {
      std::vector<std::size_t> guard = guard_;
      std::ranges::sort(guard);
      if (has_a_positive && std::ranges::count(guards_, guard) == 0) guards_.push_back(guard);
    } else if (guard_.size() < length_) {
      for (const std::size_t side : sides_of_[nearest_first_[from]]) {
        guard_.push_back(side);
        extend_guard(from, weight * prior_of(side, guard_.size() - 1));
        guard_.pop_back();
      }
    }
  }

  /// The share of the conditions on a side that also shut out the positives which only it can.
  double share_that_serves(std::size_t side, const std::vector<std::size_t>& guard) {
    AttributeSet own = beyond_[side];
    for (const std::size_t other : guard) {
      if (other != side) own -= beyond_[other];
    }
    const auto& [seen, values, suspicion] = given_.sides.all()[side];
    const Feature& feature = cases_.schema[seen->feature];
    double share = 0;
    for (const std::size_t positive : own) {
      if (measure_at(positive) <= ceiling_) continue;
      if (!feature.is_ordered()) return 1;
      const double its_share =
          thresholds_between(seen->matching, cases_.positives[positive][seen->feature]) /
          static_cast<double>(feature.value_count() - seen->matching.count());
      share = share == 0 ? its_share : std::min(share, its_share);
    }
    return share;
  }

  void weigh(const std::vector<std::size_t>& guard) {
    double weight = prior_ * tuning::kShareOfGuards[guard.size()];
    AttributeSet inside = AttributeSet::full(cases_.positives.size());
    for (std::size_t i = 0; i < guard.size(); ++i) {
      weight *= prior_of(guard[i], i) * share_that_serves(guard[i], guard);
      inside -= beyond_[guard[i]];
    }
    if (is_negligible(weight) || inside.empty()) return;
    const Interval all = term_.limits(cases_.numbers);
    Interval possible{all.min, std::min(all.max, ceiling_)};
    for (const std::size_t positive : inside)
      possible.min = std::max(possible.min, measure_at(positive));
    if (possible.max < possible.min) return;
    weight *= term_.prior().mass(possible) / term_.prior().mass(all);
    if (is_negligible(weight)) return;
    heaviest_ = std::max(heaviest_, weight);
    found_.push_back({term_, guard, possible, weight});
  }

  /// The guard shuts out what the likeliest limit does not, and the limit must then do the rest.
  Suspect suspect_of(const Found& found) {
    TermLimit limit{found.term, found.possible, found.term.prior().likeliest(found.possible)};
    Suspect suspect{
        .weight = std::log(found.weight),
        .growth = tuning::kShareOfGuards[1] / static_cast<double>(cases_.schema.size())};
    if (!found.guard.empty()) {
      term_ = found.term;
      ++turn_;
      AttributeSet passing(cases_.positives.size());
      for (std::size_t i = 0; i < cases_.positives.size(); ++i) {
        if (measure_at(i) > limit.likeliest) passing.insert(i);
      }
      suspect.exclusions = given_.sides.exclusions_for(found.guard, passing);
      AttributeSet left = ~passing;
      for (const auto& [feature, excluded] : suspect.exclusions)
        left -= given_.sides.positives_with(feature, excluded);
      for (const std::size_t i : left)
        limit.possible.min = std::max(limit.possible.min, measure_at(i));
    }
    suspect.limit = std::move(limit);
    return suspect;
  }

  const RefusalsToExplain& given_;
  const KnownCases& cases_;
  const std::vector<AttributeSet>& beyond_;
  std::vector<std::vector<std::size_t>> sides_of_;
  std::vector<std::size_t> nearest_first_;
  std::vector<std::pair<std::size_t, Value>> measures_;  // Valid for the turn beside each.
  double heaviest_;
  std::vector<Found> found_;

  NumberTerm term_;  // This and the rest are about the term whose turn it is.
  std::size_t turn_ = 0;
  double prior_ = 0;
  Value ceiling_ = 0;
  std::size_t length_ = 0;
  std::size_t steps_ = 0;
  std::vector<std::size_t> guard_;
  std::vector<std::vector<std::size_t>> guards_;
};

}  // namespace

std::vector<Suspect> suspects_with_terms(const RefusalsToExplain& refusals, double other_weight) {
  const KnownCases& cases = refusals.cases;
  if (cases.numbers.features.empty() || refusals.places.empty() || cases.positives.empty())
    return {};
  return TermSearch(refusals, other_weight).run();
}

}  // namespace querist::constraints
