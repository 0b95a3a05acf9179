#include "querist/formats/tables/ordered_column.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/tables/numbers.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

std::optional<Reading> integer_reading(const std::string& name, const TextList& numbers) {
  Reading reading;
  reading.values.reserve(numbers.size());
  Value min = limits::kInteger;
  Value max = -limits::kInteger;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::optional<Value> whole = integer_in(numbers[i]);
    if (!whole && !numbers[i].empty()) return std::nullopt;
    reading.values.push_back(whole.value_or(kUnknownValue));
    min = std::min(min, whole.value_or(min));
    max = std::max(max, whole.value_or(max));
  }
  reading.feature = Feature::integer(name, std::min(min, max), max);
  return reading;
}

/// Numbers that are equal by `rank` and by loose_spelling() are one value, named by the first.
template <typename Rank, typename Name>
Reading ordinal_reading(const std::string& feature, const TextList& numbers, Rank rank, Name name) {
  std::vector<std::pair<double, std::size_t>> ordered;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (!numbers[i].empty()) ordered.emplace_back(rank(numbers[i]), i);
  }
  std::ranges::sort(ordered);
  std::vector<std::string> names;
  names.reserve(ordered.size());
  std::vector<Value> values(numbers.size(), kUnknownValue);
  std::vector<std::string> alike;  // Whole numbers past 2^53 may be one double, and yet differ.
  for (std::size_t at = 0; at < ordered.size(); ++at) {
    if (at > 0 && ordered[at].first != ordered[at - 1].first) alike.clear();
    const std::size_t text = ordered[at].second;
    const std::string spelling = loose_spelling(numbers[text]);
    if (std::ranges::count(alike, spelling) == 0) {
      alike.push_back(spelling);
      names.push_back(name(text));
    }
    values[text] = std::ssize(names) - (alike.end() - std::ranges::find(alike, spelling));
  }
  return {Feature::ordinal(feature, std::move(names)), {}, std::move(values)};
}

double rank_as_decimal(std::string_view number) { return decimal_in(number).value_or(0); }

double rank_as_version(std::string_view number) {
  const MinorVersion version = MinorVersion::in(number).value_or(MinorVersion());
  return (100.0 * version.major_part) + version.minor_part;
}

/// Codes such as `007`, and a few versions such as `6.0`, which a range would spell otherwise.
bool are_names_of_wholes(const Column& column, const Feature& range) {
  constexpr std::uint64_t kMostMajorVersions = 12;
  return column.texts.any([&](std::string_view text) {
    const bool is_padded = text.size() > 1 && text[0] == '0' &&
                           text.find_first_not_of("0123456789") == std::string_view::npos;
    return is_padded || (text.ends_with(".0") && MinorVersion::in(text) &&
                         range.value_count() <= kMostMajorVersions);
  });
}

}  // namespace

Reading reading_of_numbers(const std::string& name, const TextList& numbers) {
  if (auto range = integer_reading(name, numbers)) return *std::move(range);
  return ordinal_reading(name, numbers, rank_as_decimal,
                         [&](std::size_t i) { return loose_spelling(numbers[i]); });
}

Reading reading_as_typed(const Column& column, const TextList& numbers) {
  auto range = integer_reading(column.name, numbers);
  if (range && !are_names_of_wholes(column, range->feature)) return *std::move(range);
  const bool are_versions = dotted_numbers_of(column) == DottedNumbers::kVersions;
  // A decimal comma, a separator or a unit belongs to the way of saving, and not to the value.
  return ordinal_reading(
      column.name, numbers, are_versions ? rank_as_version : rank_as_decimal, [&](std::size_t i) {
        return are_versions || composed(column.texts[i]) == numbers[i] ? std::string(numbers[i])
                                                                       : loose_spelling(numbers[i]);
      });
}

DottedNumbers dotted_numbers_of(const Column& column) {
  constexpr std::size_t kMostVersions = 200;
  if (column.texts.size() > kMostVersions) return DottedNumbers::kDecimals;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    if (is_missing(column.texts[i])) continue;
    std::ranges::replace(names.emplace_back(composed(without_idle_exponent(column.texts[i]))), ',',
                         '.');
  }
  return dotted_numbers_in(names);
}

std::optional<std::string> doubt_on_numbers(const Column& column, const Reading& reading) {
  constexpr std::size_t kMostLikeVersions = 20;
  const std::string name = quoted_name(column.name);
  const std::vector<std::string>& values = reading.feature.values;
  const DottedNumbers dotted = dotted_numbers_of(column);
  if (dotted == DottedNumbers::kVersions) {
    return fmt::format(
        "{0} is read as versions, where 3.10 follows 3.9 (for decimals, give --ordered {0})", name);
  }
  if (dotted == DottedNumbers::kLikelyDecimals && values.size() <= kMostLikeVersions) {
    return fmt::format("{0} is read as decimals (if they are versions, give --nominal {0})", name);
  }
  if (values.empty()) return std::nullopt;
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const std::string_view text = column.texts[i];
    if (!decimal_in(text) || reading.values[i] == kUnknownValue) continue;
    const std::string own = reading.feature.value_name(reading.values[i]);
    if (own == without_idle_exponent(text) || decimal_in(own) != decimal_in(text)) continue;
    return fmt::format("{} and {} are one value of {} (if they differ, give --nominal {})",
                       shown(own), shown(text), name, name);
  }
  if (!std::ranges::all_of(values, [](auto& each) { return integer_in(each).has_value(); }))
    return {};
  return fmt::format("{0} keeps spellings such as {1} (for a range of numbers, give --ordered {0})",
                     name, shown(values.front()));
}

}  // namespace querist::tables
