#include "querist/system/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"

namespace querist {
namespace {

constexpr std::array<std::string_view, 2> kWideSpaces = {"\u00a0", kByteOrderMark};
constexpr std::string_view kOpeningQuote = "“";
constexpr std::string_view kClosingQuote = "”";

bool is_ascii_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::size_t leading_space(std::string_view text) {
  if (text.empty()) return 0;
  if (static_cast<signed char>(text.front()) >= 0) return is_ascii_space(text.front()) ? 1 : 0;
  for (const std::string_view space : kWideSpaces) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::size_t trailing_space(std::string_view text) {
  if (text.empty()) return 0;
  if (static_cast<signed char>(text.back()) >= 0) return is_ascii_space(text.back()) ? 1 : 0;
  for (const std::string_view space : kWideSpaces) {
    if (text.ends_with(space)) return space.size();
  }
  return 0;
}

/// The ASCII character of a `\xNN` at the start of `text`.
std::optional<char> hex_escape(std::string_view text) {
  if (text.size() < 4 || !text.starts_with("\\x")) return std::nullopt;
  unsigned code = 0;
  const char* end = std::from_chars(text.data() + 2, text.data() + 4, code, 16).ptr;
  if (end != text.data() + 4 || code >= 0x80) return std::nullopt;
  return static_cast<char>(code);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (const std::size_t length = leading_space(text)) text.remove_prefix(length);
  while (const std::size_t length = trailing_space(text)) text.remove_suffix(length);
  return text;
}

std::vector<std::string> trimmed_parts(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t end = text.find(separator);; end = text.find(separator)) {
    parts.emplace_back(trimmed(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  // Most texts are of another length than every word, and folding is slow.
  const auto is_as_long = [&](std::string_view word) { return word.size() == text.size(); };
  return std::ranges::any_of(words, is_as_long) &&
         std::ranges::find(words, lower_case(text)) != words.end();
}

std::string_view take_word(std::string_view& text) {
  while (const std::size_t length = leading_space(text)) text.remove_prefix(length);
  std::size_t end = 0;
  while (end < text.size() && leading_space(text.substr(end)) == 0) ++end;
  const std::string_view word = text.substr(0, end);
  text.remove_prefix(end);
  return word;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string first_few(const std::vector<std::string>& names, std::size_t most) {
  const std::size_t listed = names.size() <= most + 1 ? names.size() : most;
  std::vector<std::string> few;
  for (std::size_t i = 0; i < listed; ++i) {
    const std::string quoted = shown(names[i]);
    few.push_back(quoted_name(names[i]) + '"' == quoted.substr(1) ? names[i] : quoted);
  }
  const std::size_t rest = names.size() - listed;
  return joined(few, ", ") + (rest == 0 ? "" : fmt::format(" and {} more", rest));
}

std::string shown(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::size_t end = 0;
  while (end < text.size() && end < kLongest) {
    end += std::max<std::size_t>(1, character_length(text.substr(end)));
  }
  return '"' + printable(text.substr(0, end)) + (end < text.size() ? "...\"" : "\"");
}

std::string in_quotes(std::string_view text) {
  const std::string name = quoted_name(text);
  return name.starts_with('"') ? name : '"' + name + '"';
}

std::size_t quoted_length(std::string_view text) {
  const bool is_curly = text.starts_with(kOpeningQuote);
  if (!is_curly && !text.starts_with('"')) return 0;
  const std::string_view closing = is_curly ? kClosingQuote : "\"";
  for (std::size_t i = closing.size(); i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text.substr(i).starts_with(closing)) return i + closing.size();
  }
  return std::string_view::npos;
}

std::optional<std::string> unquoted(std::string_view text) {
  if (text.empty() || quoted_length(text) != text.size()) return std::nullopt;
  const std::size_t mark = text.front() == '"' ? 1 : kOpeningQuote.size();
  text = text.substr(mark, text.size() - (2 * mark));
  std::string inside;
  while (!text.empty()) {
    const std::optional<char> coded = hex_escape(text);
    if (text.starts_with("\\\"") || text.starts_with("\\\\")) text.remove_prefix(1);
    inside += coded.value_or(text.front());
    text.remove_prefix(coded ? 4 : 1);
  }
  return inside;
}

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  const std::string_view line = rest_.substr(0, rest_.find('\n'));
  rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
  ++number_;
  return line;
}

std::optional<std::string_view> Lines::next_filled() {
  while (const auto line = next()) {
    if (const std::string_view filled = trimmed(*line); !filled.empty()) return filled;
  }
  return std::nullopt;
}

void check_limit(std::size_t count, std::size_t limit, std::string_view things,
                 std::string_view source, std::size_t line) {
  if (count > limit) fail_at(source, line, fmt::format("past the limit of {} {}", limit, things));
}

}  // namespace querist
