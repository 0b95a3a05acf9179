#include "querist/formats/versions.h"

#include <algorithm>
#include <set>

#include "querist/system/text.h"

namespace querist {

std::optional<MinorVersion> MinorVersion::in(std::string_view text) {
  if (text.find_first_not_of("0123456789.") != std::string_view::npos) return std::nullopt;
  const std::size_t point = text.find('.');
  const std::string_view rest = point == std::string_view::npos ? "0" : text.substr(point + 1);
  const auto first = number_in<unsigned>(text.substr(0, point));
  const auto second = number_in<unsigned>(rest);
  if (!first || !second || rest.size() > 2 || (rest.size() == 2 && rest[0] == '0')) return {};
  return MinorVersion{*first, *second};
}

DottedNumbers dotted_numbers_in(std::span<const std::string> names) {
  constexpr unsigned kWidestStep = 4;  // As from 3.8 to 3.12.
  constexpr unsigned kQuarter = 25;
  std::set<MinorVersion> versions;
  for (const std::string& name : names) {
    const auto version = MinorVersion::in(name);
    if (!version) return DottedNumbers::kDecimals;
    versions.insert(*version);
  }
  bool orders_differ = false;
  bool counts_on = false;  // From one digit to two.
  bool has_last_zero = false;
  bool are_round = true;
  unsigned greatest = 0;
  MinorVersion one_digit;
  for (const MinorVersion& each : versions) {
    greatest = std::max(greatest, each.minor_part);
    if (each.minor_part < 10) one_digit = each;
    if (each.major_part != one_digit.major_part || each.minor_part < 10 ||
        each.minor_part > 10 * one_digit.minor_part) {
      continue;
    }
    orders_differ = true;
    counts_on = counts_on || each.minor_part <= one_digit.minor_part + kWidestStep;
    has_last_zero = has_last_zero || each.minor_part % 10 == 0;
    are_round = are_round && each.minor_part % 5 == 0;
  }
  if (!orders_differ) return DottedNumbers::kDecimals;
  if ((counts_on && has_last_zero) || ((counts_on || has_last_zero) && greatest < kQuarter))
    return DottedNumbers::kVersions;
  return are_round ? DottedNumbers::kDecimals : DottedNumbers::kLikelyDecimals;
}

}  // namespace querist
