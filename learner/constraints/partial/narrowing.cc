// The suspects of a "no" are its short parts that no "yes" holds. Each question is a part that
// holds half of their weight. Where no suspect is left, the cause is long, and values are left out
// in ever smaller groups, as in delta debugging (Zeller and Hildebrandt, 2002). In a range,
// the refused value is looked for at the two ends, and then by halving.

#include "querist/learner/constraints/partial/narrowing.h"

#include <algorithm>
#include <cmath>

#include "querist/learner/constraints/partial/tuning.h"
#include "querist/logic/constraints/disagreement.h"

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
  [[nodiscard]] std::size_t size() const { return refusal_.box.conditions.size(); }
  [[nodiscard]] std::size_t longest_suspect() const { return size() <= kMostForTriples ? 3 : 2; }

  [[nodiscard]] Conjunction box_of(const AttributeSet& places) const {
    Conjunction box;
    for (const std::size_t place : places) box.conditions.push_back(refusal_.box.conditions[place]);
    return box;
  }

  /// The odds of the corners of `box`, from `place` on, that none of `yeses` holds.
  [[nodiscard]] double weight_of_corners(const Conjunction& box, std::size_t place,
                                         const std::vector<const Conjunction*>& yeses) const {
    if (place == box.conditions.size()) return yeses.empty() ? 1 : 0;
    const auto& [feature, values] = box.conditions[place];
    const bool is_ordered = known_.schema()[feature].is_ordered();
    double weight = 0;
    for (const Value value :
         (is_ordered ? ValueSet::of({values.min(), values.max()}) : values).values()) {
      std::vector<const Conjunction*> holding;
      for (const Conjunction* yes : yeses) {
        const ValueSet* held = values_in(*yes, feature);
        if (held != nullptr && held->contains(value)) holding.push_back(yes);
      }
      weight += odds_.factor({feature, ValueSet::of({value})}, box.conditions.size()) *
                weight_of_corners(box, place + 1, holding);
    }
    return weight;
  }

  /// Most constraints say "at least" or "at most", and so take in a corner. The others are bands.
  [[nodiscard]] double weight_of(const AttributeSet& places) const {
    const Conjunction box = box_of(places);
    double weight = odds_.base(places.count()) * weight_of_corners(box, 0, {});
    if (has_single_values(box)) return weight;
    std::vector<const Conjunction*> yeses;
    for (const Conjunction& possible : known_.possible()) yeses.push_back(&possible);
    return (kShareOfBands * weight) +
           (odds_.base(places.count()) * weight_of_corners(box, 0, yeses));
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

  [[nodiscard]] bool is_cleared_in_pieces(const AttributeSet& places) const {
    const Conjunction box = box_of(places);
    return !has_single_values(box) && holders_of(box, known_.possible());
  }

  void list_suspects() {
    std::vector<AttributeSet> cleared;
    for (const Conjunction& possible : known_.possible()) {
      AttributeSet& shared = cleared.emplace_back(size());
      for (std::size_t place = 0; place < size(); ++place) {
        const auto& [feature, refused] = refusal_.box.conditions[place];
        const ValueSet* values = values_in(possible, feature);
        if (values != nullptr && refused.is_subset_of(*values)) shared.insert(place);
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
      if (holding.empty() && !is_cleared_in_pieces(places))
        suspects_.push_back({places, weight_of(places)});
      list_suspects_above(places, place + 1, holding);
    }
  }

  [[nodiscard]] AttributeSet halving_part(std::size_t most_size) const {
    const double half = weight_within(AttributeSet::full(size())) / 2;
    AttributeSet part = std::ranges::max_element(suspects_, {}, &SuspectPart::weight)->places;
    const bool has_room = part.count() + 1 < size() && weight_within(part) < half;
    for (std::size_t place = 0; has_room && place < size(); ++place) {
      if (refusal_.box.conditions[place].feature == odds_.hub()) part.insert(place);
    }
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
    Conjunction box = box_of(part);
    const Label label = known_.ask(box, PutAs::kEach);
    if (label != Label::kNegative && label != refusal_.label) return false;
    refusal_ = {std::move(box), label};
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

/// Of the values at `place`, those that no "yes" holds beside the rest of `box`.
ValueSet values_in_doubt(const Conjunction& box, std::size_t place,
                         const KnownCombinations& known) {
  auto [feature, left] = box.conditions[place];
  Conjunction rest = box;
  rest.conditions.erase(rest.conditions.begin() + static_cast<std::ptrdiff_t>(place));
  for (const Conjunction& possible : known.possible()) {
    const ValueSet* values = values_in(possible, feature);
    if (values != nullptr && holds(possible, rest)) left = left - *values;
  }
  return left;
}

/// The next values to try, of two or more that are `left` of `all`.
ValueSet part_to_try(const ValueSet& left, const ValueSet& all, const Feature& feature) {
  if (!feature.is_ordered())
    return left & ValueSet::between(left.min(), left.at((left.count() - 1) / 2));
  for (const Value end : {all.min(), all.max()}) {
    if (left.contains(end)) return ValueSet::of({end});
  }
  return ValueSet::between(left.min(), left.at((left.count() - 1) / 2));
}

}  // namespace

Refusal narrowed(Refusal refusal, KnownCombinations& known, const Odds& odds,
                 std::size_t most_size) {
  return Narrowing(std::move(refusal), known, odds).run(most_size);
}

std::optional<Refusal> located(Refusal refusal, KnownCombinations& known) {
  Conjunction& box = refusal.box;
  const auto is_refused = [&](const Conjunction& part) {
    const Label answer = known.ask(part, PutAs::kEach);
    return answer == Label::kNegative || answer == refusal.label;
  };
  for (const bool is_ordered : {false, true}) {
    for (std::size_t place = 0; place < box.conditions.size(); ++place) {
      const auto [feature, all] = box.conditions[place];
      if (known.schema()[feature].is_ordered() != is_ordered || all.count() == 1) continue;
      ValueSet left = values_in_doubt(box, place, known);
      while (left.count() > 1) {
        const ValueSet part = part_to_try(left, all, known.schema()[feature]);
        left = is_refused(with_values(box, place, part)) ? left & part : left - part;
      }
      if (left.empty()) return std::nullopt;
      box.conditions[place].matching = left;
    }
  }
  refusal.label = known.ask(box);
  return refusal.label == Label::kPositive ? std::nullopt : std::optional(refusal);
}

}  // namespace querist::partial
