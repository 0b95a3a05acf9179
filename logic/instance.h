#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "querist/logic/attribute_set.h"
#include "querist/logic/feature.h"

namespace querist {

/// One value for each feature of a schema; any may be kUnknownValue. Immutable. An instance of
/// zeros and ones takes a bit a feature.
class Instance {
 public:
  Instance() = default;
  explicit Instance(std::vector<Value> values);
  Instance(std::initializer_list<Value> values) : Instance(std::vector<Value>(values)) {}
  /// The Boolean instance in which just these attributes are true.
  explicit Instance(AttributeSet true_attributes) : ones_(std::move(true_attributes)) {}

  [[nodiscard]] std::size_t size() const { return ones_.universe(); }
  Value operator[](std::size_t feature) const {
    return wide_.empty() ? static_cast<Value>(ones_.contains(feature)) : wide_[feature];
  }
  [[nodiscard]] std::vector<Value> values() const;
  [[nodiscard]] Instance with(std::size_t feature, Value value) const;

  /// The features whose value is 1.
  [[nodiscard]] const AttributeSet& true_attributes() const { return ones_; }
  [[nodiscard]] AttributeSet unknown_features() const;
  [[nodiscard]] bool is_complete() const;

  bool operator==(const Instance&) const = default;
  /// The same on every platform.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  AttributeSet ones_;
  std::vector<Value> wide_;  // Empty where every value is 0 or 1.
};

enum class Label : std::uint8_t { kNegative, kPositive, kUnknown };

constexpr Label label_of(bool positive) { return positive ? Label::kPositive : Label::kNegative; }

/// "no", "yes" or "unknown".
std::string_view name_of(Label label);

struct Example {
  bool operator==(const Example&) const = default;

  Instance instance;
  Label label = Label::kUnknown;
  std::string name;  ///< Optional: "penguin", "row 7".
  std::string note;  ///< Optional: the oracle's reason, such as a compiler's first error.
};

/// Why `instance` does not fit `schema` (its length, a value out of range), if that is so.
std::optional<std::string> instance_problem(const Instance& instance, const Schema& schema);

}  // namespace querist

template <>
struct std::hash<querist::Instance> {
  std::size_t operator()(const querist::Instance& instance) const { return instance.hash(); }
};
