#include "querist/formats/tables/numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "querist/formats/values.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

std::string replaced(std::string text, std::string_view old_part, std::string_view new_part) {
  for (std::size_t at = 0; (at = text.find(old_part, at)) != std::string::npos;) {
    text.replace(at, old_part.size(), new_part);
  }
  return text;
}

/// `text` read with the decimal sign `point`; the other sign, a space or an apostrophe may stand
/// between thousands.
std::optional<std::string> reading(const std::string& text, char point) {
  const std::size_t first = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  const std::size_t end = std::min({text.find(point), text.find_first_of("eE"), text.size()});
  std::string plain = text.substr(0, first);
  bool is_grouped = false;
  for (std::size_t i = first; i < end; ++i) {
    const bool is_mark = std::string_view(".,' ").find(text[i]) != std::string_view::npos;
    if (is_mark && !is_grouped && (i == first || i > first + 3 || text[first] == '0')) return {};
    is_grouped = is_grouped || is_mark;
    if (is_grouped && is_mark != ((end - i) % 4 == 0)) return std::nullopt;
    if (!is_mark) plain += text[i];
  }
  const std::size_t whole_length = plain.size();
  plain += text.substr(std::max(first, end));
  if (end < text.size() && text[end] == point) plain[whole_length] = '.';
  const bool is_long_code = end == text.size() && !integer_in(plain);
  return decimal_in(plain) && !is_long_code ? std::optional(plain) : std::nullopt;
}

/// Takes off a sign for per cent or for money, and returns it.
std::string_view take_unit(std::string& text) {
  for (const std::string_view unit : {"%", "€", "$", "£"}) {
    const std::size_t at = text.find(unit);
    const bool is_in_front = at == 0 || (at == 1 && text.starts_with('-'));
    if (at == std::string::npos || (!is_in_front && at + unit.size() != text.size())) continue;
    text = std::string(trimmed(text.erase(at, unit.size())));
    return unit;
  }
  return {};
}

struct Readings {
  [[nodiscard]] bool is_number() const {
    return with_point ? !with_point->empty() : with_comma.has_value();
  }

  std::optional<std::string> with_point;
  std::optional<std::string> with_comma;
  std::string_view unit;
};

Readings readings_of(std::string_view cell) {
  constexpr std::size_t kLongestNumber = 64;
  if (cell.find_first_not_of("0123456789") == std::string_view::npos && integer_in(cell)) {
    return {std::string(cell), std::string(cell)};
  }
  if (is_missing(cell)) return {"", ""};
  if (cell.size() > kLongestNumber) return {};
  std::string text = replaced(
      replaced(replaced(replaced(composed(cell), "\u2212", "-"), "\u00a0", " "), "\u202f", " "),
      "’", "'");
  const std::string_view unit = take_unit(text);
  text.resize(without_idle_exponent(text).size());
  // Accountants write -5 as (5) or 5-.
  if (text.starts_with('(') && text.ends_with(')')) text = '-' + text.substr(1, text.size() - 2);
  if (text.ends_with('-')) text = '-' + text.substr(0, text.size() - 1);
  return {reading(text, '.'), reading(text, ','), unit};
}

}  // namespace

bool is_blank(std::string_view text) { return text.empty() || text == "?"; }

bool is_spreadsheet_error(std::string_view text) {
  // Their words differ from one language to the next.
  return (text.starts_with('#') && (text.ends_with('!') || text.ends_with('?'))) ||
         is_one_of(text, {"#n/a", "#nv", "#n/d", "#n/b"});
}

bool is_missing(std::string_view text) {
  return is_blank(text) || is_spreadsheet_error(text) ||
         is_one_of(text, {"na", "n/a", "nan", "null", "unknown"});
}

std::string_view without_idle_exponent(std::string_view text) {
  constexpr std::string_view kIdle = "E+00";
  const bool has_one = text.size() > kIdle.size() && text.ends_with(kIdle);
  return text.substr(0, text.size() - (has_one ? kIdle.size() : 0));
}

bool is_number(std::string_view text) { return readings_of(text).is_number(); }

std::string cell_spelling(std::string_view text) {
  const Readings readings = readings_of(text);
  if (!readings.is_number()) return loose_spelling(text);
  return loose_spelling(readings.with_point ? *readings.with_point : *readings.with_comma)
      .append(readings.unit);
}

std::optional<TextList> plain_numbers(const Column& column, const Grid& grid) {
  std::set<std::string_view> units;
  bool has_points = false;
  bool has_commas = false;
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const Readings readings = readings_of(column.texts[i]);
    if (!readings.with_point && !readings.with_comma) return std::nullopt;
    if (readings.is_number()) units.insert(readings.unit);
    if (units.size() > 1) return std::nullopt;
    has_points = has_points || !readings.with_comma;
    has_commas = has_commas || !readings.with_point;
  }
  TextList numbers;
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const std::string_view text = column.texts[i];
    const auto [with_point, with_comma, unit] = readings_of(text);
    const bool is_usual =
        !grid.has_semicolons && !has_commas && text.find(',') == std::string::npos;
    if (with_point && with_comma && with_point != with_comma && has_points == has_commas &&
        !is_usual) {
      fail_at(grid.source, column.first_lines[i],
              fmt::format("{} in the column {} may be {} or {}; write it without a thousands "
                          "separator, or with a fourth decimal",
                          shown(text), shown(column.name), *with_point, *with_comma));
    }
    numbers.push_back(with_comma && (!with_point || (has_commas && !has_points)) ? *with_comma
                                                                                 : *with_point);
  }
  return numbers;
}

}  // namespace querist::tables
