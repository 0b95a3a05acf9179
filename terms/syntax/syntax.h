#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "querist/terms/term_style.h"

// What the reader and the writer of terms share.
namespace querist::prolog {

inline constexpr int kTermPriority = 1200;
inline constexpr int kArgumentPriority = 999;

/// An operator, with the highest priority that each of its operands may have.
struct Operator {
  int priority = 0;
  int left = 0;
  int right = 0;
};

std::optional<Operator> infix_operator(std::string_view name);
std::optional<Operator> prefix_operator(std::string_view name);

/// The bytes of the word that `text` starts with: a letter of any script or `_`, and then letters,
/// digits and `_`.
std::size_t word_length(std::string_view text);
bool starts_with_capital(std::string_view word);
bool is_symbol_character(char c);

enum class TokenKind : std::uint8_t {
  kName,
  kQuotedName,
  kVariable,
  kNumber,
  kString,
  kPunctuation,
  kEnd,  ///< A full stop or the end of the text.
};

struct Token {
  [[nodiscard]] bool is(std::string_view mark) const {
    return kind == TokenKind::kPunctuation && text == mark;
  }

  TokenKind kind = TokenKind::kEnd;
  std::string text;  ///< Without quotes and escapes; a number in its canonical form.
  std::size_t start = 0;
  bool follows_space = false;
};

/// The last token is the only kEnd.
std::vector<Token> tokens_of(std::string_view text, const TermStyle& style);

/// Throws the InputError for a `problem` at the byte `at` of `text`.
[[noreturn]] void fail_at(std::string_view text, std::size_t at, std::string_view problem);

}  // namespace querist::prolog
