#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "querist/logic/constraints/expression.h"

namespace querist {

/// Each is followed by its negation.
enum class Sign : std::uint8_t {
  kAtMost,
  kAbove,
  kAtLeast,
  kBelow,
  kEqual,
  kUnequal,
  kPowerOfTwo,  ///< The left side is 1, 2, 4 and so on; the right side is 0 and means nothing.
  kNoPowerOfTwo,
};

/// A comparison of two expressions. An instance meets it only if each of its features has a number
/// there. So with a name such as `default`, neither it nor its negation is met.
struct Relation {
  /// Compares two features: by number where both have numbers, and otherwise by their values as
  /// decimals, by an order of names that they share, or for = and != by name. Nothing where they
  /// cannot be compared so.
  static std::optional<Relation> between(std::size_t left, Sign sign, std::size_t right,
                                         const Schema& schema);

  [[nodiscard]] Relation negated() const;
  /// Ascending.
  [[nodiscard]] std::vector<std::size_t> features() const;
  [[nodiscard]] std::uint64_t hash() const;
  auto operator<=>(const Relation&) const = default;

  Expression left;
  Sign sign = Sign::kAtMost;
  Expression right;
};

/// Whether `instance` meets the relation; exact however large the numbers get. Where a value is
/// unknown, so may the label be, even if every value would give the same.
Label classify(const Relation& relation, const Instance& instance);

/// Positive only if all instances in the box meet the relation, and negative only if none does. The
/// box has an interval for each feature. Never unknown where those of the relation are single.
Label classify(const Relation& relation, std::span<const Interval> box);

}  // namespace querist
