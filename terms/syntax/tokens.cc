#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <charconv>

#include "querist/logic/error.h"
#include "querist/terms/syntax/syntax.h"

namespace querist::prolog {
namespace {

/// The character at the byte `at`, which moves past it. Negative where there is none in UTF-8.
UChar32 take_character(std::string_view text, std::size_t& at) {
  if (at >= text.size()) return U_SENTINEL;
  UChar32 code = 0;
  const char* bytes = text.data();
  U8_NEXT(bytes, at, text.size(), code);  // NOLINT(bugprone-inc-dec-in-conditions)
  return code;
}

/// So that é is the same name however it was typed.
std::string with_composed_accents(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  std::string out;
  return icu::Normalizer2::getNFCInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(name), status)
      .toUTF8String(out);
}

bool is_digit(char c) { return '0' <= c && c <= '9'; }
bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

class Tokeniser {
 public:
  Tokeniser(std::string_view text, const TermStyle& style) : text_(text), style_(style) {}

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
    if (const std::size_t length = word_length(text_.substr(at_))) {
      std::string word = with_composed_accents(text_.substr(at_, length));
      at_ += length;
      const bool is_variable = style_.is_variable(word) && (!style_.is_textbook || peek() != '(');
      if (is_variable && peek() == '(') {
        fail_at(text_, token.start,
                fmt::format("{} is a variable in Prolog, so it takes no arguments; for terms such "
                            "as Knows(John, x), add --textbook",
                            word));
      }
      return as(is_variable ? TokenKind::kVariable : TokenKind::kName, std::move(word));
    }
    if (c == '\'') return as(TokenKind::kQuotedName, quoted());
    if (c == '"') return as(TokenKind::kString, quoted());
    if (is_among(c, "!;")) return as(TokenKind::kName, {text_[at_++]});
    if (is_among(c, "()[]{},|")) return as(TokenKind::kPunctuation, {text_[at_++]});
    if (!is_symbol_character(c)) {
      // A sign outside ASCII, such as ∅, is a name by itself.
      if ((U_GET_GC_MASK(take_character(text_, at_)) & U_GC_S_MASK) != 0 && at_ > token.start + 1) {
        return as(TokenKind::kName,
                  with_composed_accents(text_.substr(token.start, at_ - token.start)));
      }
      fail_at(text_, token.start,
              "this character has no meaning in a term; put the name in quotes");
    }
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
      if (std::size_t after = at_; u_isUWhiteSpace(take_character(text_, after)) != 0) {
        at_ = after;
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
    if (peek() != '\\') return static_cast<std::uint32_t>(take_character(text_, at_));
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
    if (code > UCHAR_MAX_VALUE || U_IS_SURROGATE(narrow)) {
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
        if (peek() != quote) return with_composed_accents(content);
      }
      icu::UnicodeString(static_cast<UChar32>(character())).toUTF8String(content);
    }
  }

  std::string_view text_;
  const TermStyle& style_;
  std::size_t at_ = 0;
};

void require_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    if (take_character(text, at) < 0) fail_at(text, start, "the text is not UTF-8");
  }
}

}  // namespace

std::size_t word_length(std::string_view text) {
  std::size_t length = 0;
  for (std::size_t after = 0;; length = after) {
    const UChar32 code = take_character(text, after);
    const UProperty needed = length == 0 ? UCHAR_XID_START : UCHAR_XID_CONTINUE;
    if (code != '_' && u_hasBinaryProperty(code, needed) == 0) return length;
  }
}

bool starts_with_capital(std::string_view word) {
  std::size_t at = 0;
  const UChar32 first = take_character(word, at);
  return u_isUUppercase(first) != 0 || u_istitle(first) != 0;
}

bool is_symbol_character(char c) { return is_among(c, "+-*/\\^<>=~:.?@#&$"); }

std::vector<Token> tokens_of(std::string_view text, const TermStyle& style) {
  require_utf8(text);
  Tokeniser tokeniser(text, style);
  std::vector<Token> tokens = {tokeniser.next()};
  while (tokens.back().kind != TokenKind::kEnd) tokens.push_back(tokeniser.next());
  return tokens;
}

void fail_at(std::string_view text, std::size_t at, std::string_view problem) {
  const auto characters = icu::UnicodeString::fromUTF8(text.substr(0, at)).countChar32();
  throw InputError(fmt::format("at character {}: {}", characters + 1, problem));
}

}  // namespace querist::prolog
