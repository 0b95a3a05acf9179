#include "querist/formats/steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "querist/formats/values.h"
#include "querist/logic/error.h"
#include "querist/system/text.h"

namespace querist {
namespace {

constexpr Value kMostSteps = 100'000;

std::size_t decimals_of(std::string_view number) {
  const std::size_t point = number.find('.');
  return point == std::string_view::npos ? 0 : number.size() - point - 1;
}

/// `number` times ten to the power of `decimals`, which are at least its own.
std::optional<Value> in_units(std::string_view number, std::size_t decimals) {
  constexpr Value kLargest = 1'000'000'000'000'000;  // Doubles still tell these apart.
  std::string digits(number);
  if (const std::size_t point = digits.find('.'); point != std::string::npos)
    digits.erase(point, 1);
  if (!decimal_in(number)) return std::nullopt;
  const auto units = number_in<Value>(digits.append(decimals - decimals_of(number), '0'));
  return units && *units > -kLargest && *units < kLargest ? units : std::nullopt;
}

std::string units_text(Value units, std::size_t decimals) {
  std::string digits = fmt::format("{:0{}}", std::abs(units), decimals + 1);
  if (decimals > 0) digits.insert(digits.size() - decimals, ".");
  return units < 0 ? "-" + digits : digits;
}

}  // namespace

Feature stepped_feature(std::string name, std::string_view first, std::string_view last,
                        std::string_view step) {
  const std::size_t decimals = std::max({decimals_of(first), decimals_of(last), decimals_of(step)});
  const auto units = [&](std::string_view number) {
    if (const auto found = in_units(number, decimals)) return *found;
    throw InputError(fmt::format(
        "{} is not a plain number such as 2.5, of at most 15 digits with the range's decimals",
        shown(number)));
  };
  const Value from = units(first);
  const Value to = units(last);
  const Value stride = units(step);
  if (stride <= 0) throw InputError("a step must be above 0");
  if (from > to) throw InputError(fmt::format("a range goes upwards: write {}..{}", last, first));
  if (const Value over = (to - from) % stride; over != 0) {
    throw InputError(fmt::format("steps of {} from {} miss {}; end the range at {} or {}", step,
                                 first, last, units_text(to - over, decimals),
                                 units_text(to - over + stride, decimals)));
  }
  if ((to - from) / stride > kMostSteps) {
    throw InputError(fmt::format("{} steps are past the limit of {}; take larger ones",
                                 (to - from) / stride, kMostSteps));
  }
  std::vector<std::string> values;
  for (Value at = from; at <= to; at += stride) values.push_back(units_text(at, decimals));
  return Feature::ordinal(std::move(name), std::move(values));
}

std::optional<std::string> steps_text(const Feature& feature) {
  constexpr std::size_t kFewest = 6;
  const std::vector<std::string>& values = feature.values;
  if (feature.kind != FeatureKind::kOrdinal || values.size() < kFewest ||
      feature.max > kMostSteps || decimals_of(values[0]) != decimals_of(values[1])) {
    return std::nullopt;
  }
  const std::size_t decimals = decimals_of(values[0]);
  const auto first = in_units(values[0], decimals);
  const auto second = in_units(values[1], decimals);
  if (!first || !second || *first >= *second) return std::nullopt;
  Value at = *first;
  for (const std::string& value : values) {
    if (value != units_text(at, decimals) || !in_units(value, decimals)) return std::nullopt;
    at += *second - *first;
  }
  return fmt::format("{}..{} step {}", values.front(), values.back(),
                     units_text(*second - *first, decimals));
}

std::optional<ValueSet> numbers_below(const Feature& feature, double bound, bool or_equal) {
  if (feature.kind != FeatureKind::kOrdinal) return std::nullopt;
  Value count = 0;
  std::optional<double> previous;
  for (const std::string& value : feature.values) {
    const std::optional<double> number = decimal_in(value);
    if (!number || (previous && *number <= *previous)) return std::nullopt;
    if (*number < bound || (or_equal && *number == bound)) ++count;
    previous = number;
  }
  return ValueSet::between(0, count - 1);
}

}  // namespace querist
