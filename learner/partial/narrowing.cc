// The suspects of a "no" are its short parts that no "yes" holds. Each question is a part that
// holds half of their weight. Where no suspect is left, the cause is long, and values are left out
// in ever smaller groups, as in delta debugging (Zeller and Hildebrandt, 2002).

#include "querist/learner/partial/narrowing.h"

#include <algorithm>
#include <cmath>

#include "querist/learner/partial/tuning.h"

namespace querist::partial {
namespace {

struct SuspectPart {
  AttributeSet places;
  double weight = 0;
};

class Narrowing {
 public:
  Narrowing(Refusal refusal, KnownCombinations& known, const Odds& odds)
      : refusal_(std::move(refusal)), known_(known), odds_(odds) {}

  Refusal run(std::size_t most_size) {
    list_suspects();
    while (!suspects_.empty() && !is_convincing()) {
      const AttributeSet part = halving_part(most_size);
      if (try_part(part)) {
        list_suspects();
      } else {
        std::erase_if(suspects_, [&](const SuspectPart& s) { return s.places.is_subset_of(part); });
      }
    }
    if (size() > longest_suspect() + 1) leave_out_groups();
    return refusal_;
  }

 private:
  [[nodiscard]] std::size_t size() const { return refusal_.values.size(); }
  [[nodiscard]] std::size_t longest_suspect() const { return size() <= kMostForTriples ? 3 : 2; }

  [[nodiscard]] double weight_of(const AttributeSet& places) const {
    const std::size_t count = places.count();
    double weight = odds_.base(count);
    for (const std::size_t place : places) weight *= odds_.factor(refusal_.values[place], count);
    return weight;
  }

  [[nodiscard]] double weight_within(const AttributeSet& part) const {
    double weight = 0;
    for (const SuspectPart& suspect : suspects_) {
      if (suspect.places.is_subset_of(part)) weight += suspect.weight;
    }
    return weight;
  }

  [[nodiscard]] bool is_convincing() const {
    const AttributeSet all = AttributeSet::full(size());
    return size() <= 3 && weight_of(all) > kConvincing * weight_within(all);
  }

  void list_suspects() {
    std::vector<AttributeSet> cleared;
    for (const Conjunction& possible : known_.possible()) {
      const Assignment values = single_values_of(possible);
      AttributeSet& shared = cleared.emplace_back(size());
      for (std::size_t place = 0; place < size(); ++place) {
        if (std::ranges::binary_search(values, refusal_.values[place])) shared.insert(place);
      }
    }
    suspects_.clear();
    list_suspects_above(AttributeSet(size()), 0, cleared);
  }

  /// `cleared` has the part of each "yes" that holds `start`.
  void list_suspects_above(const AttributeSet& start, std::size_t from,
                           const std::vector<AttributeSet>& cleared) {
    if (start.count() >= longest_suspect() || start.count() + 1 >= size()) return;
    for (std::size_t place = from; place < size(); ++place) {
      std::vector<AttributeSet> holding;
      for (const AttributeSet& each : cleared) {
        if (each.contains(place)) holding.push_back(each);
      }
      const AttributeSet places = start.with(place);
      if (holding.empty()) suspects_.push_back({places, weight_of(places)});
      list_suspects_above(places, place + 1, holding);
    }
  }

  [[nodiscard]] AttributeSet halving_part(std::size_t most_size) const {
    const double half = weight_within(AttributeSet::full(size())) / 2;
    AttributeSet part = std::ranges::max_element(suspects_, {}, &SuspectPart::weight)->places;
    for (double weight = weight_within(part); part.count() < std::min(most_size, size() - 1);) {
      std::vector<double> gains(size());
      for (const SuspectPart& suspect : suspects_) {
        const AttributeSet outside = suspect.places - part;
        if (outside.count() == 1) gains[*outside.begin()] += suspect.weight;
      }
      const auto distance = [&](double gain) { return std::abs(weight + gain - half); };
      // The most that does not go past the half, or else what comes closest to it.
      const auto best = std::ranges::min_element(gains, {}, distance);
      if (distance(*best) >= distance(0)) break;
      weight += *best;
      part.insert(static_cast<std::size_t>(best - gains.begin()));
    }
    return part;
  }

  /// Returns whether `part` is refused as firmly, and has taken the place of the whole.
  bool try_part(const AttributeSet& part) {
    Assignment values;
    for (const std::size_t place : part) values.push_back(refusal_.values[place]);
    const Label label = known_.ask(combination_of(values));
    if (label != Label::kNegative && label != refusal_.label) return false;
    refusal_ = {std::move(values), label};
    return true;
  }

  void leave_out_groups() {
    for (std::size_t group = size() / 2; group > 0; group /= 2) {
      for (std::size_t start = 0; start < size() && group < size();) {
        AttributeSet part = AttributeSet::full(size());
        for (std::size_t i = start; i < std::min(start + group, size()); ++i) part.erase(i);
        if (!try_part(part)) start += group;
      }
    }
  }

  Refusal refusal_;
  KnownCombinations& known_;
  const Odds& odds_;
  std::vector<SuspectPart> suspects_;
};

}  // namespace

Refusal narrowed(Refusal refusal, KnownCombinations& known, const Odds& odds,
                 std::size_t most_size) {
  return Narrowing(std::move(refusal), known, odds).run(most_size);
}

}  // namespace querist::partial
