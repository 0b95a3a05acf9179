#pragma once

#include <charconv>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the readers and writers do to text.
namespace querist {

/// Without the spaces, tabs, line ends and no-break spaces at either end.
std::string_view trimmed(std::string_view text);

/// The parts of `text` between separators, trimmed.
std::vector<std::string> trimmed_parts(std::string_view text, char separator);

bool is_ascii(std::string_view text);

/// With one spelling for characters that look alike: a letter and its separate accents become one
/// character, and full-width and half-width forms become the usual ones.
std::string composed(std::string_view text);

/// composed(), with the letter case folded: for comparing, in any script.
std::string lower_case(std::string_view text);

/// Whether `text` is one of the lower-case `words`, in any letter case.
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words);

/// Takes the first word off `text`; empty where there is none.
std::string_view take_word(std::string_view& text);

/// The bytes of the UTF-8 character that `text` starts with, or 0 if it starts with none.
std::size_t character_length(std::string_view text);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// "A, B, C and 4 more".
std::string first_few(const std::vector<std::string>& names, std::size_t most);

/// For a message: printable, in double quotes, and cut if long.
std::string shown(std::string_view text);

/// Always in double quotes, with the escapes of quoted_name().
std::string in_quotes(std::string_view text);
/// The inverse, if all of `text` is one string in straight or curly double quotes.
std::optional<std::string> unquoted(std::string_view text);
/// The bytes of the quoted string that `text` starts with: 0 for none, npos if it never closes.
std::size_t quoted_length(std::string_view text);

template <typename Number>
std::optional<Number> number_in(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  /// The next line without its end, if there is one.
  std::optional<std::string_view> next();
  /// The next line that is not blank, trimmed.
  std::optional<std::string_view> next_filled();
  /// Of the line last returned, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
};

/// Throws InputError where `count` things are more than `limit`.
void check_limit(std::size_t count, std::size_t limit, std::string_view things,
                 std::string_view source, std::size_t line);

}  // namespace querist
