#include "querist/formats/exchange/pict.h"

#include <algorithm>
#include <cstdlib>

#include "querist/system/text.h"

namespace querist::pict {

std::string key_of(std::string_view text) {
  // Upper case, in which `_` sorts after the letters, as it does for PICT.
  std::string key = lower_case(text);
  for (char& c : key) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return key;
}

std::optional<double> number_of(std::string_view text) {
  const std::string whole(text);
  char* end = nullptr;
  const double number = std::strtod(whole.c_str(), &end);
  return !whole.empty() && *end == '\0' ? std::optional(number) : std::nullopt;
}

std::optional<std::string_view> before_weight(std::string_view value) {
  const std::size_t open = value.rfind('(');
  if (open == std::string_view::npos || !value.ends_with(')')) return std::nullopt;
  const auto weight = number_of(trimmed(value.substr(open + 1, value.size() - open - 2)));
  if (!weight || std::abs(*weight) < 1) return std::nullopt;
  return trimmed(value.substr(0, open));
}

std::optional<std::string_view> before_order(std::string_view name) {
  const std::size_t at = name.find('@');
  if (std::ranges::count(name, '@') != 1 || !number_of(name.substr(at + 1))) return std::nullopt;
  return trimmed(name.substr(0, at));
}

bool starts_constraints(std::string_view line) {
  const std::string key = key_of(trimmed(line));
  const bool has_brackets = key.find(']', key.find('[')) != std::string::npos;
  const bool has_function =
      key.find("ISNEGATIVE") != std::string::npos || key.find("ISPOSITIVE") != std::string::npos;
  if (key.starts_with("IF")) return key == "IF" || has_brackets || has_function;
  return has_brackets && (key.starts_with('[') || key.starts_with('('));
}

}  // namespace querist::pict
