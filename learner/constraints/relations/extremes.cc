// A trait is something that a relation or its guard may hang on: the value of a feature that is no
// number, a number at an end of what has worked or with a special remainder, two equal numbers, a
// border one step away. As in a covering array, a case is worth the combinations of traits that are
// new in it.
#include "querist/learner/constraints/relations/extremes.h"

#include <array>
#include <map>

namespace querist::constraints {
namespace {

constexpr std::size_t kMostTraitCombinations = 4000;

/// Each number takes that of the first one before it that fits.
Instance with_equal_numbers(Instance instance, const Scope& order, const FeatureNumbers& numbers,
                            const BorderWalk& walk) {
  for (std::size_t i = 1; i < order.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Value number = numbers.of[order[j]].at(instance[order[j]]).value_or(0);
      const ValueSet same = numbers.of[order[i]].values_within({number, number});
      if (same.empty() || !walk.fits_after_change(instance.with(order[i], same.min()), order[i]))
        continue;
      instance = instance.with(order[i], same.min());
      break;
    }
  }
  return instance;
}

}  // namespace

void Extremes::catch_up() {
  const std::vector<Instance>& positives = inquiry_.cases.positives;
  worked_.resize(inquiry_.schema.size(), {std::numeric_limits<Value>::max(), kUnknownValue});
  for (; positives_seen_ < positives.size(); ++positives_seen_) {
    for (const std::size_t feature : inquiry_.cases.numbers.features) {
      const Value value = positives[positives_seen_][feature];
      worked_[feature] = {std::min(worked_[feature].min, value),
                          std::max(worked_[feature].max, value)};
    }
  }
}

std::vector<std::uint64_t> Extremes::traits_of(const Instance& instance) const {
  enum Kind : std::uint64_t { kValue, kEnd, kRemainder, kEqual, kBorder };
  const FeatureNumbers& numbers = inquiry_.cases.numbers;
  std::vector<std::uint64_t> traits;
  const auto add = [&](Kind kind, std::uint64_t subject, auto what) {
    traits.push_back(mix(mix(kind, subject), static_cast<std::uint64_t>(what)));
  };
  std::multimap<Value, std::size_t> holders;
  for (std::size_t i = 0; i < instance.size(); ++i) {
    const Feature& feature = inquiry_.schema[i];
    const std::optional<Value> number = numbers.of[i].at(instance[i]);
    if (!numbers.has(i) || !number) {
      add(kValue, i, instance[i]);
      continue;
    }
    if (instance[i] <= worked_[i].min || instance[i] >= worked_[i].max) {
      add(kEnd, i, instance[i] <= worked_[i].min);
    } else if (instance[i] == numbers.most_divisible[i] || feature.value_count() <= most_values_) {
      add(kValue, i, instance[i]);
    } else if (numbers.of[i].is_identity() && feature.value_count() > 16 &&
               (*number % 2 != 0 || *number % 16 == 0)) {
      add(kRemainder, i, *number % 2);
    }
    for (auto [at, end] = holders.equal_range(*number); at != end; ++at) add(kEqual, i, at->second);
    holders.emplace(*number, i);
  }
  for (const Conjunction& never : inquiry_.working.constraints().forbidden) {
    if (is_beside_border(never, instance, inquiry_.schema)) add(kBorder, hash_of(never), 0);
  }
  return traits;
}

/// Gives `visit` the bit of each combination, and a weight that falls with its size.
template <typename Visit>
void Extremes::for_each_combination(const Instance& instance, Visit visit) const {
  const std::vector<std::uint64_t> traits = traits_of(instance);
  std::size_t most_size = 2;
  for (std::size_t count = instance.size() * instance.size() / 2; most_size < most_size_;
       ++most_size) {
    count = count * (instance.size() - std::min(most_size, instance.size())) / (most_size + 1);
    if (count > kMostTraitCombinations) break;
  }
  const auto extend = [&](auto& self, std::uint64_t so_far, std::size_t size, std::size_t from,
                          double weight) -> void {
    for (std::size_t i = from; i < traits.size(); ++i) {
      visit((so_far + traits[i]) % kBits, weight);
      if (size < most_size)
        self(self, so_far + traits[i], size + 1, i + 1,
             weight / static_cast<double>(instance.size()));
    }
  };
  extend(extend, 0, 1, 0, 1);
}

void Extremes::note_as_tried(const Instance& instance) {
  catch_up();
  for_each_combination(instance, [&](std::size_t bit, double /*weight*/) { tried_[bit] = true; });
}

Instance Extremes::drawn(BorderWalk& walk, Instance instance, Scope& pushed) {
  Random& random = inquiry_.random;
  const std::uint64_t way = random.below(4);
  instance = walk.scattered(std::move(instance), 0.7);
  Scope order = inquiry_.cases.numbers.features;
  random.shuffle(order);
  if (way == 0) return with_equal_numbers(instance, order, inquiry_.cases.numbers, walk);
  for (std::size_t i = 0; i < 2 * order.size() && way != 1; ++i) {
    const std::size_t feature = order[i % order.size()];
    const Feature& declared = inquiry_.schema[feature];
    const std::array targets{declared.min, declared.max, worked_[feature].min, worked_[feature].max,
                             inquiry_.cases.numbers.most_divisible[feature]};
    Instance moved = instance.with(feature, targets[random.below(targets.size())]);
    if (walk.fits_after_change(moved, feature)) instance = std::move(moved);
  }
  random.shuffle(pushed);
  for (const std::size_t feature : pushed) {
    if (way == 1 || random.chance(0.5))
      instance = walk.at_a_border(instance, feature).value_or(instance);
  }
  return instance;
}

std::optional<Instance> Extremes::most_novel(BorderWalk& walk, Scope pushed) {
  constexpr int kCandidates = 40;
  catch_up();
  std::optional<Instance> best;
  double most = 0;
  for (int i = 0; i < kCandidates; ++i) {
    const std::optional<Instance> start = walk.start();
    if (!start) break;
    const Instance candidate = drawn(walk, *start, pushed);
    double novelty = 0;
    for_each_combination(
        candidate, [&](std::size_t bit, double weight) { novelty += tried_[bit] ? 0 : weight; });
    if (novelty <= most || !inquiry_.is_new(candidate)) continue;
    most = novelty;
    best = candidate;
  }
  return best;
}

}  // namespace querist::constraints
