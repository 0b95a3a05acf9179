// One value at a time is moved while the answer stays "no": by binary search for an ordered
// feature, and through every value for a nominal one. That only suggests a constraint, since values
// between those tried may be allowed, so it is then put to the oracle as a whole.

#include "querist/learner/partial/widening.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace querist::partial {
namespace {

/// The last value from `from` towards `end` that `is_refused`, if those come first. `from` is.
Value last_refused(Value from, Value end, const std::function<bool(Value)>& is_refused) {
  while (from != end) {
    const Value middle = std::midpoint(end, from);  // Rounds towards `end`.
    if (is_refused(middle)) {
      from = middle;
    } else {
      end = middle + (from < middle ? -1 : 1);
    }
  }
  return from;
}

class Widening {
 public:
  Widening(const Refusal& refusal, KnownCombinations& known, const Manner& manner)
      : start_(refusal),
        known_(known),
        manner_(manner),
        schema_(known.schema()),
        corner_(refusal.values) {}

  /// The constraint that single questions suggest, with a condition for each value of the refusal.
  Conjunction suggested() {
    Conjunction whole = combination_of(corner_);
    for (std::size_t place = 0; place < corner_.size(); ++place) {
      if (feature_at(place).is_ordered()) whole.conditions[place].allowed = refused_range(place);
    }
    for (std::size_t place = 0; place < corner_.size(); ++place) {
      if (feature_at(place).is_ordered() || feature_at(place).value_count() == 2) continue;
      whole.conditions[place].allowed = refused_values(place);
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
    for (const Value value : ValueSet(whole.conditions[place].allowed).values()) {
      whole.conditions[place].allowed = ValueSet::between(value, value);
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
      Assignment moved = start_.values;
      moved[place].value = value;
      return !known_.is_worth_asking(combination_of(moved));
    };
    if (manner_.expects_lone_values && start_.label == Label::kNegative &&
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
      const ValueSet values = allowed_values(possible, feature, schema_);
      if (values.count() > 1 || !subsumes(combination_of(others), possible)) continue;
      if (from < values.min() && values.min() <= end) end = values.min() - 1;
      if (end <= values.min() && values.min() < from) end = values.min() + 1;
    }
    return end;
  }

  ValueSet refused_range(std::size_t place) {
    const Feature& feature = feature_at(place);
    const auto limit = [&](Value end) {
      end = reach(place, end);
      // Whoever cannot tell about one value mostly cannot tell about any.
      if (start_.label == Label::kUnknown && is_refused_with(place, end)) return end;
      return last_refused(corner_[place].value, end,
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
    Conjunction certain = combination_of(start_.values);
    if (!subsumes(too_wide, certain)) return;
    for (std::size_t place = 0; place < corner_.size(); ++place) {
      if (!feature_at(place).is_ordered()) continue;
      const ValueSet& outer = too_wide.conditions[place].allowed;
      ValueSet& range = certain.conditions[place].allowed;
      for (const Value end : {outer.min(), outer.max()}) {
        const auto up_to = [inner = range](Value value) {
          return ValueSet::between(std::min(value, inner.min()), std::max(value, inner.max()));
        };
        range = up_to(last_refused(start_.values[place].value, end, [&](Value value) {
          range = up_to(value);
          return ask(certain) == Label::kNegative;
        }));
      }
    }
  }

  const Refusal& start_;
  KnownCombinations& known_;
  const Manner& manner_;
  const Schema& schema_;
  Assignment corner_;
};

}  // namespace

std::optional<Conjunction> widen(const Refusal& refusal, KnownCombinations& known,
                                 const Manner& manner) {
  Widening widening(refusal, known, manner);
  const Conjunction suggested = widening.suggested();
  Conjunction whole = normalised(suggested, known.schema());
  if (refusal.label == Label::kUnknown) {
    known.avoid(whole.conditions.empty() ? combination_of(refusal.values) : whole);
    return std::nullopt;
  }
  const auto covers_whole = [&](const Conjunction& never) { return subsumes(never, whole); };
  if (whole.conditions.empty() || std::ranges::any_of(known.forbidden(), covers_whole)) {
    if (!whole.conditions.empty()) return std::nullopt;
  } else if (manner.confirms_whole && known.implied(whole) != Label::kPositive) {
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
