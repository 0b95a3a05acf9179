#include "querist/logic/feature.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <unordered_set>

#include "querist/logic/limits.h"

namespace querist {
namespace {

Feature listed_feature(std::string name, FeatureKind kind, std::vector<std::string> values) {
  const Value last = static_cast<Value>(values.size()) - 1;
  return {.name = std::move(name), .kind = kind, .values = std::move(values), .max = last};
}

std::optional<std::string> feature_problem(const Feature& feature) {
  if (feature.lowest() > feature.max) return "has no values";
  if (feature.first_number() < -limits::kInteger || feature.max > limits::kInteger) {
    return fmt::format("goes past the limit of ±{} on integers", limits::kInteger);
  }
  std::unordered_set<std::string_view> seen;
  for (const std::string& value : feature.values) {
    if (!seen.insert(value).second) return fmt::format("has the value \"{}\" twice", value);
    if (feature.kind == FeatureKind::kInteger && whole_number_in(value)) {
      return fmt::format("has the number {} beside its range, where only names can stand", value);
    }
  }
  return std::nullopt;
}

std::string declaration_of(const Feature& feature) {
  const std::string head = fmt::format("\"{}\" ({}", feature.name, name_of(feature.kind));
  if (feature.kind == FeatureKind::kBoolean) return head + ")";
  if (feature.kind == FeatureKind::kInteger) {
    return fmt::format("{}: {}{}{}..{})", head, fmt::join(feature.values, ", "),
                       feature.values.empty() ? "" : ", ", feature.first_number(), feature.max);
  }
  return fmt::format("{}: {})", head, fmt::join(feature.values, ", "));
}

}  // namespace

Feature Feature::boolean(std::string name) { return {.name = std::move(name)}; }

Feature Feature::nominal(std::string name, std::vector<std::string> values) {
  return listed_feature(std::move(name), FeatureKind::kNominal, std::move(values));
}

Feature Feature::ordinal(std::string name, std::vector<std::string> ascending_values) {
  return listed_feature(std::move(name), FeatureKind::kOrdinal, std::move(ascending_values));
}

Feature Feature::integer(std::string name, Value min, Value max, std::vector<std::string> names) {
  const Value first = std::max(min, -2 * limits::kInteger) - static_cast<Value>(names.size());
  return {std::move(name), FeatureKind::kInteger, std::move(names), first, max};
}

std::string Feature::value_name(Value value) const {
  if (value == kUnknownValue) return "?";
  if (!has(value) || (kind == FeatureKind::kInteger && value >= first_number())) {
    return std::to_string(value);
  }
  if (kind == FeatureKind::kBoolean) return value != 0 ? "true" : "false";
  return values[static_cast<std::size_t>(value - min)];
}

std::optional<Value> Feature::value_named(std::string_view text) const {
  if (kind == FeatureKind::kBoolean) {
    return text == "true" || text == "false" ? std::optional<Value>(text == "true") : std::nullopt;
  }
  if (const auto listed = std::ranges::find(values, text); listed != values.end())
    return min + (listed - values.begin());
  const std::optional<Value> number = whole_number_in(text);
  return number && *number >= first_number() && has(*number) ? number : std::nullopt;
}

std::optional<Value> Feature::number_of(Value value) const {
  if (!has(value)) return std::nullopt;
  if (value >= first_number()) return value;
  return whole_number_in(values[static_cast<std::size_t>(value - min)]);
}

bool Feature::is_numeric() const {
  const auto is_whole = [](const std::string& text) { return whole_number_in(text).has_value(); };
  // In `0.5, 1` and `512, 4k`, the other value is a number too, and must not pass for a name.
  const auto is_whole_or_name = [&](const std::string& text) {
    const std::size_t digit = text.find_first_of("0123456789");
    return is_whole(text) || digit == std::string::npos || digit != text.find_first_not_of("+-.");
  };
  return kind == FeatureKind::kInteger ||
         (std::ranges::any_of(values, is_whole) && std::ranges::all_of(values, is_whole_or_name));
}

std::optional<Value> whole_number_in(std::string_view text) {
  Value number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_within = -limits::kInteger <= number && number <= limits::kInteger;
  return is_within && fmt::format_int(number).c_str() == text ? std::optional(number)
                                                              : std::nullopt;
}

Schema boolean_schema(const std::vector<std::string>& names) {
  Schema schema;
  for (const std::string& name : names) schema.push_back(Feature::boolean(name));
  return schema;
}

bool is_boolean(const Schema& schema) {
  return std::ranges::all_of(schema,
                             [](const Feature& f) { return f.kind == FeatureKind::kBoolean; });
}

std::optional<std::size_t> find_feature(const Schema& schema, std::string_view name) {
  const auto found = std::ranges::find(schema, name, &Feature::name);
  if (found == schema.end()) return std::nullopt;
  return static_cast<std::size_t>(found - schema.begin());
}

std::string_view name_of(FeatureKind kind) {
  switch (kind) {
    case FeatureKind::kBoolean: return "boolean";
    case FeatureKind::kNominal: return "nominal";
    case FeatureKind::kOrdinal: return "ordinal";
    case FeatureKind::kInteger: break;
  }
  return "integer";
}

std::optional<std::string> schema_problem(const Schema& schema) {
  if (schema.size() > limits::kFeatures) {
    return fmt::format("{} features are past the limit of {}", schema.size(), limits::kFeatures);
  }
  std::unordered_set<std::string_view> names;
  for (const Feature& feature : schema) {
    if (feature.name.empty()) return fmt::format("feature {} has no name", names.size() + 1);
    if (!names.insert(feature.name).second) {
      return fmt::format("two features are named \"{}\"", feature.name);
    }
    if (const auto problem = feature_problem(feature)) {
      return fmt::format("the feature \"{}\" {}", feature.name, *problem);
    }
  }
  return std::nullopt;
}

std::optional<std::string> schema_difference(const Schema& a, std::string_view a_owner,
                                             const Schema& b, std::string_view b_owner) {
  for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
    if (i < a.size() && i < b.size()) {
      Feature described_alike = a[i];
      described_alike.description = b[i].description;
      if (described_alike == b[i]) continue;
    }
    const auto at = [i](const Schema& s) { return i < s.size() ? declaration_of(s[i]) : "absent"; };
    return fmt::format("feature {} is {} in {} but {} in {}", i + 1, at(a), a_owner, at(b),
                       b_owner);
  }
  return std::nullopt;
}

}  // namespace querist
