// One value at a time is moved while the answer stays "no": by binary search for an ordered
// feature, and through every value for a nominal one. That only suggests a constraint, since values
// between those tried may be allowed, so it is then put to the oracle as a whole.

#include "querist/learner/constraints/partial/widening.h"

#include <algorithm>

#include "querist/learner/constraints/partial/relating.h"

namespace querist::partial {
namespace {

class Widening {
 public:
  Widening(const Refusal& refusal, KnownCombinations& known, const QuestionStyle& style)
      : start_(refusal),
        known_(known),
        style_(style),
        schema_(known.schema()),
        origin_(single_values_of(refusal.box)),
        corner_(origin_) {}

  /// The constraint that single questions suggest, with a condition for each value of the refusal.
  Conjunction suggested() {
    Conjunction whole = combination_of(corner_);
    for (std::size_t place = 0; place < corner_.size(); ++place) {
      if (feature_at(place).is_ordered()) whole.conditions[place].matching = refused_range(place);
    }
    for (std::size_t place = 0; place < corner_.size(); ++place) {
      if (feature_at(place).is_ordered() || feature_at(place).value_count() == 2) continue;
      whole.conditions[place].matching = refused_values(place);
    }
    return whole;
  }

  /// Asks about each choice of one value for the nominal features of `whole`, from `place` on.
  void ask_in_pieces(Conjunction whole, std::size_t place = 0) {
    while (place < corner_.size() && feature_at(place).is_ordered()) ++place;
    if (place == corner_.size()) {
      if (ask(whole) == Label::kPositive) widen_by_ranges(whole);
      return;
    }
    for (const Value value : ValueSet(whole.conditions[place].matching).values()) {
      whole.conditions[place].matching = ValueSet::between(value, value);
      ask_in_pieces(whole, place + 1);
    }
  }

 private:
  [[nodiscard]] const Feature& feature_at(std::size_t place) const {
    return schema_[corner_[place].feature];
  }

  Label ask(const Conjunction& combination) {
    const Conjunction normal = normalised(combination, schema_);
    return normal.conditions.empty() ? Label::kUnknown : known_.ask(normal);
  }

  bool is_refused_with(std::size_t place, Value value) {
    if (value == corner_[place].value) return true;
    Assignment moved = corner_;
    moved[place].value = value;
    const Label label = known_.ask(combination_of(moved));
    return label == Label::kNegative || label == start_.label;
  }

  ValueSet refused_values(std::size_t place) {
    std::vector<Value> values = ValueSet::all_of(feature_at(place)).values();
    // Where most rules name one value, covering tries the others more cheaply, many at a time.
    const auto is_forbidden = [&](Value value) {
      Assignment moved = origin_;
      moved[place].value = value;
      return !known_.is_worth_asking(combination_of(moved));
    };
    if (style_.expects_lone_values && start_.label == Label::kNegative &&
        std::ranges::count_if(values, is_forbidden) < 2) {
      return ValueSet::of({corner_[place].value});
    }
    std::erase_if(values, [&](Value value) { return !is_refused_with(place, value); });
    return ValueSet::of(values);
  }

  /// `end`, or the value before the first on the way there that is in a "yes" with the others.
  [[nodiscard]] Value reach(std::size_t place, Value end) const {
    const auto [feature, from] = corner_[place];
    Assignment others = corner_;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(place));
    for (const Conjunction& possible : known_.possible()) {
      const ValueSet* values = values_in(possible, feature);
      if (values == nullptr || !holds(possible, combination_of(others))) continue;
      const ValueSet above = *values & ValueSet::between(from + 1, end);
      const ValueSet below = *values & ValueSet::between(end, from - 1);
      if (!above.empty()) end = above.min() - 1;
      if (!below.empty()) end = below.max() + 1;
    }
    return end;
  }

  ValueSet refused_range(std::size_t place) {
    const Feature& feature = feature_at(place);
    const auto limit = [&](Value end) {
      end = reach(place, end);
      // Whoever cannot tell about one value mostly cannot tell about any.
      if (start_.label == Label::kUnknown && is_refused_with(place, end)) return end;
      return last_value_that(corner_[place].value, end,
                             [&](Value value) { return is_refused_with(place, value); });
    };
    const Value least = limit(feature.min);
    const Value greatest = limit(feature.max);
    // The next feature is tried where this one only just breaks the constraint.
    if (least > feature.min) corner_[place].value = least;
    if (greatest < feature.max) corner_[place].value = greatest;
    return ValueSet::between(least, greatest);
  }

  /// Where `suggested` was too wide: searches again with whole ranges, so each "no" is certain.
  void widen_by_ranges(const Conjunction& too_wide) {
    Conjunction certain = start_.box;
    if (!subsumes(too_wide, certain)) return;
    for (std::size_t place = 0; place < corner_.size(); ++place) {
      if (!feature_at(place).is_ordered()) continue;
      const ValueSet& outer = too_wide.conditions[place].matching;
      ValueSet& range = certain.conditions[place].matching;
      for (const Value end : {outer.min(), outer.max()}) {
        const auto up_to = [inner = range](Value value) {
          return ValueSet::between(std::min(value, inner.min()), std::max(value, inner.max()));
        };
        range = up_to(last_value_that(origin_[place].value, end, [&](Value value) {
          range = up_to(value);
          return ask(certain) == Label::kNegative;
        }));
      }
    }
  }

  const Refusal& start_;
  KnownCombinations& known_;
  const QuestionStyle& style_;
  const Schema& schema_;
  Assignment origin_;
  Assignment corner_;
};

}  // namespace

std::optional<Conjunction> widen(const Refusal& refusal, KnownCombinations& known,
                                 const QuestionStyle& style) {
  const auto confirms_one_of = [&](const std::vector<Conjunction>& guesses) {
    return std::ranges::any_of(guesses, [&](const Conjunction& never) {
      return known.put(never, PutAs::kRule) == Label::kNegative;
    });
  };
  const bool may_relate = style.asks_relations && refusal.label == Label::kNegative;
  if (may_relate && (confirms_one_of(comparisons_behind(refusal.box, known)) ||
                     confirms_one_of(comparisons_that_pass_on(refusal.box, known)))) {
    return std::nullopt;
  }
  Widening widening(refusal, known, style);
  const Conjunction suggested = widening.suggested();
  if (may_relate && confirms_one_of(slopes_behind(suggested, known))) return std::nullopt;
  Conjunction whole = normalised(suggested, known.schema());
  if (refusal.label == Label::kUnknown) {
    known.avoid(whole.conditions.empty() ? refusal.box : whole);
    return std::nullopt;
  }
  const auto covers_whole = [&](const Conjunction& never) { return subsumes(never, whole); };
  if (whole.conditions.empty() || std::ranges::any_of(known.forbidden(), covers_whole)) {
    if (!whole.conditions.empty()) return std::nullopt;
  } else if (style.confirms_whole && known.implied(whole) != Label::kPositive) {
    const Label label = known.put(whole);
    if (label == Label::kNegative) return std::nullopt;
    if (label == Label::kUnknown) {
      known.avoid(whole);
      return whole;
    }
  }
  widening.ask_in_pieces(suggested);
  return std::nullopt;
}

}  // namespace querist::partial
