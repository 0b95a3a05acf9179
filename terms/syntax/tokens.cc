#include <fmt/core.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <charconv>
#include <iterator>

#include "querist/logic/error.h"
#include "querist/terms/syntax/syntax.h"

namespace querist::prolog {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

bool is_digit(char c) { return '0' <= c && c <= '9'; }
bool starts_variable(char c) { return ('A' <= c && c <= 'Z') || c == '_'; }
bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

class Tokeniser {
 public:
  explicit Tokeniser(std::string_view text) : text_(text) {}

  Token next() {
    const std::size_t before = at_;
    skip_layout();
    Token token{.start = at_, .follows_space = at_ > before};
    const auto as = [&](TokenKind kind, std::string text) {
      token.kind = kind;
      token.text = std::move(text);
      return token;
    };
    if (at_ == text_.size()) return token;
    const char c = peek();
    if (is_digit(c)) return as(TokenKind::kNumber, number());
    if (starts_variable(c)) return as(TokenKind::kVariable, take_while(is_word_character));
    if (starts_atom(c)) return as(TokenKind::kName, take_while(is_word_character));
    if (c == '\'') return as(TokenKind::kQuotedName, quoted());
    if (c == '"') return as(TokenKind::kString, quoted());
    if (is_among(c, "!;")) return as(TokenKind::kName, {text_[at_++]});
    if (is_among(c, "()[]{},|")) return as(TokenKind::kPunctuation, {text_[at_++]});
    if (!is_symbol_character(c)) fail_at(text_, at_, "this character has no meaning in a term");
    std::string name = take_while(is_symbol_character);
    if (name != ".") return as(TokenKind::kName, std::move(name));
    skip_layout();
    if (at_ < text_.size()) fail_at(text_, at_, "nothing may follow the full stop");
    return token;
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  std::string take_while(bool (*test)(char)) {
    const std::size_t start = at_;
    while (test(peek())) ++at_;
    return std::string(text_.substr(start, at_ - start));
  }

  void skip_layout() {
    while (true) {
      if (is_among(peek(), " \t\r\n")) {
        ++at_;
      } else if (peek() == '%') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (peek() == '/' && peek(1) == '*') {
        const std::size_t end = text_.find("*/", at_ + 2);
        if (end == std::string_view::npos) fail_at(text_, at_, "this comment has no closing */");
        at_ = end + 2;
      } else {
        return;
      }
    }
  }

  std::uint64_t digits_in_base(int base) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text_.data() + at_, text_.end(), value, base);
    if (error != std::errc()) {
      fail_at(text_, at_, fmt::format("expected a number in base {} that fits 64 bits", base));
    }
    at_ = static_cast<std::size_t>(end - text_.data());
    return value;
  }

  std::string number() {
    if (peek() == '0' && is_among(peek(1), "xob")) {
      at_ += 2;
      const char letter = text_[at_ - 1];
      return std::to_string(digits_in_base(letter == 'x' ? 16 : (letter == 'o' ? 8 : 2)));
    }
    if (peek() == '0' && peek(1) == '\'') {
      at_ += 2;
      if (peek() == '\'' && peek(1) == '\'') ++at_;
      return std::to_string(character());
    }
    const std::size_t start = at_;
    const std::string whole = take_while(is_digit);
    const bool has_exponent = is_among(peek(), "eE") && is_digit(peek(is_among(peek(1), "+-") + 1));
    if (!has_exponent && (peek() != '.' || !is_digit(peek(1)))) {
      return whole.substr(std::min(whole.find_first_not_of('0'), whole.size() - 1));
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text_.data() + start, text_.end(), value);
    if (error != std::errc()) fail_at(text_, start, "this number is out of range");
    at_ = static_cast<std::size_t>(end - text_.data());
    std::string shortest = fmt::format("{}", value);
    if (shortest.find('.') == std::string::npos) {
      shortest.insert(std::min(shortest.find('e'), shortest.size()), ".0");
    }
    return shortest;
  }

  /// One code point, written as itself or as an escape.
  std::uint32_t character() {
    if (at_ == text_.size()) fail_at(text_, at_, "expected a character");
    if (peek() != '\\') {
      const char* next = text_.data() + at_;
      const std::uint32_t code = Utf8::decode_valid(next);
      at_ = static_cast<std::size_t>(next - text_.data());
      return code;
    }
    const std::size_t start = at_++;
    constexpr std::string_view kLetters = "abfnrtv\\'\"`";
    constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\'\"`";
    if (is_among(peek(), kLetters)) {
      return static_cast<unsigned char>(kMeanings[kLetters.find(text_[at_++])]);
    }
    if (peek() != 'x' && !is_digit(peek())) fail_at(text_, start, "this escape is unknown");
    const bool is_hex = peek() == 'x';
    at_ += is_hex ? 1 : 0;
    const std::uint64_t code = digits_in_base(is_hex ? 16 : 8);
    if (peek() == '\\') ++at_;
    const auto narrow = static_cast<std::uint32_t>(code);
    if (narrow != code || !boost::locale::utf::is_valid_codepoint(narrow)) {
      fail_at(text_, start, "this escape is not a Unicode character");
    }
    return narrow;
  }

  std::string quoted() {
    const std::size_t start = at_;
    const char quote = text_[at_++];
    std::string content;
    while (true) {
      if (at_ == text_.size()) fail_at(text_, start, "this quote is never closed");
      if (peek() == quote) {
        ++at_;
        if (peek() != quote) return content;
      }
      Utf8::encode(character(), std::back_inserter(content));
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

void require_utf8(std::string_view text) {
  for (const char* next = text.data(); next != text.end();) {
    const auto at = static_cast<std::size_t>(next - text.data());
    if (!boost::locale::utf::is_valid_codepoint(Utf8::decode(next, text.end()))) {
      fail_at(text, at, "the text is not UTF-8");
    }
  }
}

}  // namespace

bool starts_atom(char c) { return ('a' <= c && c <= 'z') || static_cast<unsigned char>(c) >= 0x80; }
bool is_word_character(char c) { return starts_atom(c) || starts_variable(c) || is_digit(c); }
bool is_symbol_character(char c) { return is_among(c, "+-*/\\^<>=~:.?@#&$"); }

std::vector<Token> tokens_of(std::string_view text) {
  require_utf8(text);
  Tokeniser tokeniser(text);
  std::vector<Token> tokens = {tokeniser.next()};
  while (tokens.back().kind != TokenKind::kEnd) tokens.push_back(tokeniser.next());
  return tokens;
}

void fail_at(std::string_view text, std::size_t at, std::string_view problem) {
  const auto characters = std::ranges::count_if(text.substr(0, at), Utf8::is_lead);
  throw InputError(fmt::format("at character {}: {}", characters + 1, problem));
}

}  // namespace querist::prolog
