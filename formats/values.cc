#include "querist/formats/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "querist/formats/spelling.h"
#include "querist/formats/versions.h"
#include "querist/logic/limits.h"
#include "querist/system/text.h"

namespace querist {

bool is_tick(std::string_view text) {
  return is_one_of(text, {"✓", "✔", "✔\ufe0f", "✔\ufe0e", "✅", "☑", "☑\ufe0f", "🗸", "√",
                          ":white_check_mark:", ":heavy_check_mark:", "&check;"});
}

bool is_ballot_cross(std::string_view text) {
  return is_one_of(text,
                   {"✗", "✘", "✕", "✖", "✖\ufe0f", "❌", "❎", "🗙", "🚫", "⛔", ":x:", "&cross;"});
}

std::optional<bool> truth_in(std::string_view text) {
  if (is_one_of(text, {"yes", "true", "1", "1.0", "y", "t", "on", "x", "×", "+", "pos", "positive",
                       "ja", "wahr", "oui", "vrai"}) ||
      is_tick(text)) {
    return true;
  }
  if (is_one_of(text, {"no", "false", "0", "0.0", "n", "f", "off", "neg", "negative", "nein",
                       "falsch", "non", "faux"}) ||
      is_ballot_cross(text)) {
    return false;
  }
  return std::nullopt;
}

std::optional<double> decimal_in(std::string_view text) {
  const auto number = number_in<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<Value> integer_in(std::string_view text) {
  constexpr double kLargestExact = 9e15;
  if (const auto whole = number_in<Value>(text)) {
    return *whole >= -limits::kInteger && *whole <= limits::kInteger ? whole : std::nullopt;
  }
  const auto number = decimal_in(text);
  if (!number || *number != std::floor(*number) || std::abs(*number) > kLargestExact) return {};
  return static_cast<Value>(*number);
}

std::string loose_spelling(std::string_view text) {
  if (const auto whole = integer_in(text)) return std::to_string(*whole);
  if (const auto number = decimal_in(text)) return fmt::format("{}", *number);
  return lower_case(text);
}

ValueNames::ValueNames(const Feature& feature) : feature_(feature) {
  // To versions, 3.1 is no other spelling of 3.10. An order such as 3.11 < 3.8 is one of decimals.
  const bool has_versions =
      dotted_numbers_in(feature.values) == DottedNumbers::kVersions &&
      !(feature.is_ordered() && std::ranges::is_sorted(feature.values, {}, decimal_in));
  for (const std::string& name : feature.values) {
    const auto value = feature.min + static_cast<Value>(exact_.size());
    exact_.emplace(name, value);
    composed_.emplace(composed(name), value);
    const auto [entry, is_new] = loose_.emplace(has_versions ? name : loose_spelling(name), value);
    if (!is_new) entry->second.reset();
  }
}

std::optional<Value> ValueNames::find(std::string_view text) const {
  if (feature_.kind == FeatureKind::kBoolean) {
    const std::optional<bool> truth = truth_in(text);
    return truth ? std::optional<Value>(*truth ? 1 : 0) : std::nullopt;
  }
  if (feature_.kind == FeatureKind::kInteger) {
    const std::optional<Value> number = integer_in(text);
    if (number && feature_.number_of(*number)) return number;
  }
  if (const auto found = exact_.find(text); found != exact_.end()) return found->second;
  if (const auto found = composed_.find(composed(text)); found != composed_.end())
    return found->second;
  const auto found = loose_.find(loose_spelling(text));
  return found != loose_.end() ? found->second : std::nullopt;
}

std::string ValueNames::complaint(std::string_view text) const {
  const std::string fault =
      fmt::format("{} is not a value of {}", shown(text), shown(feature_.name));
  if (feature_.kind == FeatureKind::kBoolean) return fault + ", which is true or false";
  if (feature_.kind == FeatureKind::kInteger) {
    std::string names;
    for (const std::string& name : feature_.values) names += shown(name) + " or ";
    return fmt::format("{}, which is {}a whole number from {} to {}", fault, names,
                       feature_.first_number(), feature_.max);
  }
  return fault + did_you_mean(text, feature_.values);
}

}  // namespace querist
