#pragma once

#include <array>
#include <limits>
#include <memory>
#include <vector>

#include "querist/learner/constraints/relations/limit_prior.h"
#include "querist/learner/constraints/relations/numbers.h"
#include "querist/learner/constraints/relations/polynomial.h"
#include "querist/logic/constraints/constraints.h"

namespace querist::constraints {

/// A kind of relation, over the variables 0, 1 and so on, perhaps with a number still to be found.
struct TermShape {
  static constexpr std::size_t kMostVariables = 10;

  enum class Form : std::uint8_t {
    kOffset,     ///< left <= right + c
    kFactor,     ///< left SIGN k * right, for a k of 2 or more
    kRemainder,  ///< left % right SIGN 0
    kPlain,      ///< left SIGN right, where the sign is not one of order
  };

  enum class Origin : std::uint8_t {
    kUsual,
    kAmount,      ///< A message quotes one side.
    kTwoAmounts,  ///< It quotes both.
    kSearch,      ///< It was found by a ProductSearch.
  };

  /// As NumberTerm::measure(), for a number for each variable.
  [[nodiscard]] Value measure(const Value* numbers) const;
  /// Whatever the features are, the limit lies in here.
  [[nodiscard]] Interval limits() const;

  Form form = Form::kOffset;
  Polynomial left;
  Sign sign = Sign::kAtMost;
  Polynomial right;
  double prior = 0;  ///< Against 1 for all constraints without a relation.
  Origin origin = Origin::kUsual;
  std::size_t variables = (left + right).variables().size();
  /// For each variable, whether it can change places with the one before to no effect.
  std::array<bool, kMostVariables> is_like_the_one_before{};
};

/// A shape over some features: a derived feature. Whatever the form, an instance breaks the
/// relation just where its measure is above the limit, so one search serves them all.
struct NumberTerm {
  /// The measures of an instance that breaks the relation under no limit, and under every one.
  static constexpr Value kNever = std::numeric_limits<Value>::min();
  static constexpr Value kAlways = std::numeric_limits<Value>::max();

  /// False where a step could overflow, or a factor could change sides. Then call nothing else.
  [[nodiscard]] bool is_sound(const FeatureNumbers& numbers) const;
  /// For a row of FeatureNumbers::row_of().
  [[nodiscard]] Value measure(const Value* row) const;
  [[nodiscard]] Value measure(const Instance& instance, const FeatureNumbers& numbers) const;
  /// The limits worth a thought: about those that some instance breaks and some does not.
  [[nodiscard]] Interval limits(const FeatureNumbers& numbers) const;
  /// Whether it is about one feature, and conditions already say the same as well.
  [[nodiscard]] bool is_a_range_in_disguise(const FeatureNumbers& numbers) const;
  [[nodiscard]] LimitPrior prior() const;
  /// What is required under `limit`, as an author would state it.
  [[nodiscard]] Relation relation(Value limit, const Schema& schema) const;

  /// What is forbidden under `limit` where `guard` holds. A plain bound becomes a condition.
  [[nodiscard]] Conjunction breach(Value limit, Conjunction guard, const Schema& schema) const;

  std::shared_ptr<const TermShape> shape;
  std::vector<std::size_t> features;  ///< One for each variable.
};

}  // namespace querist::constraints
