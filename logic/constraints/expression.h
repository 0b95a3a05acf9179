#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "querist/logic/instance.h"
#include "querist/logic/value_set.h"

namespace querist {

/// The number that each value of one feature stands for in a relation.
class ValueNumbers {
 public:
  /// As Feature::number_of() gives them.
  explicit ValueNumbers(const Feature& feature);
  /// For the values 0, 1 and so on.
  explicit ValueNumbers(std::vector<std::optional<Value>> listed);

  [[nodiscard]] const Interval& values() const { return values_; }
  /// Nothing for a name, or for kUnknownValue.
  [[nodiscard]] std::optional<Value> at(Value value) const {
    if (value < first_number_ || value > values_.max) return std::nullopt;
    return listed_.empty() ? value : listed_[static_cast<std::size_t>(value)];
  }
  /// The least and the greatest number of `values`, unless they are all names.
  [[nodiscard]] std::optional<Interval> range_of(const Interval& values) const {
    return is_identity() && values.min >= first_number_ ? values : listed_range_of(values);
  }
  [[nodiscard]] bool has_name_in(const Interval& values) const;
  /// The values whose number is in `numbers`.
  [[nodiscard]] ValueSet values_within(const Interval& numbers) const;
  [[nodiscard]] ValueSet with_numbers() const;
  /// Whether each value that has a number is that number.
  [[nodiscard]] bool is_identity() const { return listed_.empty(); }

 private:
  [[nodiscard]] std::optional<Interval> listed_range_of(const Interval& values) const;

  Interval values_;
  Value first_number_ = 0;  // The values before it are names.
  std::vector<std::optional<Value>> listed_;
  bool ascends_ = true;  // From `first_number_` on, with no name between.
};

/// Arithmetic on whole numbers of any size. `x % y` has the sign of y, and `x % 0` is x. Immutable
/// and cheap to copy. It holds what it needs of its schema, and is valid for just that schema.
class Expression {
 public:
  enum class Kind : std::uint8_t {
    kConstant,
    kNumber,  ///< Of a feature.
    kRank,    ///< Of a feature's value among those of two features: see Relation::between().
    kSum,
    kDifference,
    kProduct,
    kRemainder,
  };

  Expression() = default;
  explicit Expression(Value constant);
  /// The feature is numeric, or a Boolean, which counts as 0 or 1.
  static Expression of(std::size_t feature, const Schema& schema);
  static Expression ranked(std::size_t feature, ValueNumbers ranks);
  /// `kind` is one of the last four.
  static Expression of(Kind kind, Expression left, Expression right);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_feature() const { return numbers_ != nullptr; }
  [[nodiscard]] bool is_operation() const { return operands_ != nullptr; }
  /// For a constant.
  [[nodiscard]] Value constant() const { return constant_; }
  /// For a feature.
  [[nodiscard]] std::size_t feature() const { return feature_; }
  [[nodiscard]] const ValueNumbers& numbers() const { return *numbers_; }
  /// For an operation.
  [[nodiscard]] const Expression& left() const { return operands_->front(); }
  [[nodiscard]] const Expression& right() const { return operands_->back(); }

  /// Whether neither it nor a part of it can pass 2^62, so that 64 bits serve for the work.
  [[nodiscard]] bool is_small() const { return bits_ < 62; }
  /// Its magnitude is below 2 to this power.
  [[nodiscard]] std::size_t bits() const { return static_cast<std::size_t>(bits_) + 2; }
  /// Its constants, features and operations.
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Adds its features to an ascending list.
  void add_features_to(std::vector<std::size_t>& features) const;

  /// Nothing where a feature is unknown or has no number, or where a step passes 64 bits.
  [[nodiscard]] std::optional<Value> value_in(const Instance& instance) const;

  std::strong_ordering operator<=>(const Expression& other) const;
  bool operator==(const Expression& other) const { return std::is_eq(*this <=> other); }
  /// The same on every platform. Stored digests depend on it.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  Kind kind_ = Kind::kConstant;
  Value constant_ = 0;
  std::size_t feature_ = 0;
  std::size_t size_ = 1;
  double bits_ = 0;  // The logarithm of a bound on its magnitude, and on that of each part.
  std::shared_ptr<const ValueNumbers> numbers_;
  std::shared_ptr<const std::vector<Expression>> operands_;
};

Expression operator+(Expression left, Expression right);
Expression operator-(Expression left, Expression right);
Expression operator*(Expression left, Expression right);
Expression operator%(Expression left, Expression right);

/// `x % y` as an Expression means it.
template <typename Number>
Number floor_remainder(const Number& x, const Number& y) {
  if (y == 0) return x;
  if (y == -1) return 0;
  const Number rest = x % y;
  return rest != 0 && (rest < 0) != (y < 0) ? Number(rest + y) : rest;
}

}  // namespace querist
