#pragma once

#include <optional>
#include <vector>

#include "querist/logic/attribute_set.h"
#include "querist/logic/instance.h"

namespace querist {

/// If all of `premise` are true, so are all of `conclusion`. With `impossible`, no positive has
/// all of `premise`, and `conclusion` is empty. Both sets have the schema's size as universe.
struct Rule {
  static Rule forbidding(const AttributeSet& premise) {
    return {premise, AttributeSet(premise.universe()), true};
  }
  /// The rule from `premise` to the rest of `closure`, or to false where there is no closure.
  static Rule concluding(const AttributeSet& premise, const std::optional<AttributeSet>& closure) {
    return closure ? Rule{premise, *closure - premise} : forbidding(premise);
  }

  [[nodiscard, gnu::always_inline]] bool is_broken_by(const AttributeSet& x) const {
    return premise.is_subset_of(x) && (impossible || !conclusion.is_subset_of(x));
  }
  [[gnu::always_inline]] bool operator==(const Rule&) const = default;
  std::strong_ordering operator<=>(const Rule&) const = default;

  AttributeSet premise;
  AttributeSet conclusion;
  bool impossible = false;
};

/// Whether every instance obeys `rule`, because nothing is left of its conclusion.
inline bool is_void(const Rule& rule) { return !rule.impossible && rule.conclusion.empty(); }

/// A positive that has all of `certain`, and nothing outside `possible`.
struct PositiveBounds {
  static PositiveBounds of(const Instance& instance) {
    return {instance.true_attributes(), instance.true_attributes() | instance.unknown_features()};
  }

  /// Whether it breaks `rule`, whatever its unknown values are.
  [[nodiscard]] bool refutes(const Rule& rule) const {
    return rule.premise.is_subset_of(certain) &&
           (rule.impossible || !rule.conclusion.is_subset_of(possible));
  }
  /// Weakens `rule` as little as it takes not to be refuted. Returns whether it had to.
  bool weaken(Rule& rule) const;

  AttributeSet certain;
  AttributeSet possible;
};

using HornTheory = std::vector<Rule>;

bool is_model(const HornTheory& theory, const AttributeSet& x);

/// The least model above `x`, if there is a model above it. For many closures under one theory,
/// a ClosureIndex is faster.
std::optional<AttributeSet> closure(const HornTheory& theory, AttributeSet x);

bool entails(const HornTheory& theory, const Rule& rule);

/// Positive where every way to fill in the unknown values obeys the rules, negative where none
/// does, and unknown otherwise.
Label classify(const Rule& rule, const Instance& instance);
Label classify(const HornTheory& theory, const Instance& instance);

}  // namespace querist
