#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace querist {

/// 0 or 1 for a Boolean feature, an index into `values` for a nominal or ordinal one, and the
/// number itself for an integer one, whose names, if it has any, come just below its range.
using Value = std::int64_t;
inline constexpr Value kUnknownValue = std::numeric_limits<Value>::min();

enum class FeatureKind : std::uint8_t { kBoolean, kNominal, kOrdinal, kInteger };

/// Whatever its kind, a feature takes the values from `min` to `max`. Make one with the factories.
struct Feature {
  static Feature boolean(std::string name);
  static Feature nominal(std::string name, std::vector<std::string> values);
  static Feature ordinal(std::string name, std::vector<std::string> ascending_values);
  /// With `names`, such as `default`, beside the numbers from `min` to `max`.
  static Feature integer(std::string name, Value min, Value max,
                         std::vector<std::string> names = {});

  [[nodiscard]] bool is_ordered() const {
    return kind == FeatureKind::kOrdinal || kind == FeatureKind::kInteger;
  }
  [[nodiscard]] std::uint64_t value_count() const {
    return static_cast<std::uint64_t>(max - min) + 1;
  }
  [[nodiscard]] bool has(Value value) const { return min <= value && value <= max; }
  /// "true", "Sunny", "42", or "?" for kUnknownValue.
  [[nodiscard]] std::string value_name(Value value) const;
  /// The value that value_name() spells just so, if there is one.
  [[nodiscard]] std::optional<Value> value_named(std::string_view text) const;
  /// Where the range of an integer feature starts: after its names.
  [[nodiscard]] Value first_number() const { return min + static_cast<Value>(values.size()); }
  /// Where the order of its values starts: at its first number, or else at its first value.
  [[nodiscard]] Value lowest() const {
    return kind == FeatureKind::kInteger ? first_number() : min;
  }
  /// The whole number that a value is or spells; 0 or 1 for a Boolean. Nothing for a name.
  [[nodiscard]] std::optional<Value> number_of(Value value) const;
  /// Whether it serves in arithmetic: a range or a list of whole numbers, perhaps beside names.
  [[nodiscard]] bool is_numeric() const;
  bool operator==(const Feature&) const = default;

  std::string name;
  FeatureKind kind = FeatureKind::kBoolean;
  std::vector<std::string> values;
  Value min = 0;
  Value max = 1;
  std::string description;  ///< Shown to a person beside the name.
};

/// The number that `text` spells in the one usual way: not `+1`, `01` or `1.0`, and within limits.
std::optional<Value> whole_number_in(std::string_view text);

/// The features that instances have, in order.
using Schema = std::vector<Feature>;

/// The user's own features, of a result, a setup or a store, whose `schema` may have been scaled.
template <typename Holder>
const Schema& declared_features(const Holder& holder) {
  return holder.declared.empty() ? holder.schema : holder.declared;
}

Schema boolean_schema(const std::vector<std::string>& names);
bool is_boolean(const Schema& schema);
std::optional<std::size_t> find_feature(const Schema& schema, std::string_view name);

/// "boolean", "nominal", "ordinal" or "integer".
std::string_view name_of(FeatureKind kind);

/// Why nothing can be learned over `schema` (a name twice, no values, a limit), if that is so.
std::optional<std::string> schema_problem(const Schema& schema);

/// The first place where two schemas differ in more than descriptions: "feature 3 is ... in A but
/// ... in B".
std::optional<std::string> schema_difference(const Schema& a, std::string_view a_owner,
                                             const Schema& b, std::string_view b_owner);

}  // namespace querist
