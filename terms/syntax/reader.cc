// An operator precedence parser. It recurses once for each level of nesting, up to the limit.

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/terms/prolog.h"
#include "querist/terms/syntax/syntax.h"

namespace querist {
namespace prolog {
namespace {

class TermParser {
 public:
  TermParser(std::string_view text, const TermStyle& style)
      : text_(text), tokens_(tokens_of(text, style)) {}

  Term whole() {
    Parsed parsed = expression(kTermPriority);
    if (peek().kind != TokenKind::kEnd) fail_expecting("an operator or the end");
    return std::move(parsed.term);
  }

 private:
  struct Parsed {
    Term term;
    std::size_t depth = 0;
    int priority = 0;
  };

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }

  bool accept(std::string_view mark) {
    if (!peek().is(mark)) return false;
    ++at_;
    return true;
  }

  [[noreturn]] void fail_expecting(std::string_view expected) const {
    const Token& found = peek();
    if (found.kind == TokenKind::kEnd) {
      fail_at(text_, found.start, fmt::format("expected {}, but the text ends", expected));
    }
    const bool clashes = found.kind == TokenKind::kName && infix_operator(found.text);
    fail_at(text_, found.start,
            fmt::format("expected {}, but found \"{}\"{}", expected, found.text,
                        clashes ? "; this operator needs brackets here" : ""));
  }

  void check_depth(std::size_t depth) const {
    if (depth <= limits::kTermDepth) return;
    fail_at(text_, peek().start,
            fmt::format("the term is nested past the limit of {}", limits::kTermDepth));
  }

  [[nodiscard]] Parsed applied(std::string functor, std::vector<Parsed> operands,
                               int priority = 0) const {
    std::size_t depth = 0;
    std::vector<Term> arguments;
    for (Parsed& operand : operands) {
      depth = std::max(depth, operand.depth + 1);
      arguments.push_back(std::move(operand.term));
    }
    check_depth(depth);
    return {Term::compound(std::move(functor), std::move(arguments)), depth, priority};
  }

  Parsed expression(int most) {
    check_depth(nesting_++);
    Parsed left = primary(most);
    while (peek().kind == TokenKind::kName || peek().is(",")) {
      const std::string& name = peek().text;
      const auto op = infix_operator(name);
      if (!op || op->priority > most || left.priority > op->left) break;
      ++at_;
      std::vector<Parsed> operands;
      operands.push_back(std::move(left));
      operands.push_back(expression(op->right));
      left = applied(name, std::move(operands), op->priority);
    }
    --nesting_;
    return left;
  }

  Parsed primary(int most) {
    const Token& token = peek();
    switch (token.kind) {
      case TokenKind::kVariable: return leaf(SymbolKind::kVariable);
      case TokenKind::kNumber: return leaf(SymbolKind::kNumber);
      case TokenKind::kString: return leaf(SymbolKind::kString);
      case TokenKind::kName:
      case TokenKind::kQuotedName: return named(most);
      case TokenKind::kPunctuation:
      case TokenKind::kEnd: break;
    }
    if (accept("[")) return list();
    if (accept("{")) {
      return accept("}") ? applied("{}", {}) : applied("{}", only(enclosed("}")));
    }
    if (accept("(")) return enclosed(")");
    fail_expecting("a term");
  }

  Parsed leaf(SymbolKind kind) { return {Term::leaf(kind, tokens_[at_++].text)}; }

  static std::vector<Parsed> only(Parsed operand) {
    std::vector<Parsed> operands;
    operands.push_back(std::move(operand));
    return operands;
  }

  Parsed enclosed(std::string_view closing) {
    Parsed inner = expression(kTermPriority);
    if (!accept(closing)) fail_expecting(fmt::format("\"{}\"", closing));
    inner.priority = 0;
    return inner;
  }

  std::vector<Parsed> items() {
    std::vector<Parsed> all;
    do {
      all.push_back(expression(kArgumentPriority));
    } while (accept(","));
    return all;
  }

  Parsed named(int most) {
    const Token& name = tokens_[at_++];
    if (!peek().follows_space && accept("(")) {
      std::vector<Parsed> arguments = items();
      if (!accept(")")) fail_expecting("\",\" or \")\"");
      return applied(name.text, std::move(arguments));
    }
    if (name.kind == TokenKind::kQuotedName) return applied(name.text, {});
    if (name.text == "-" && peek().kind == TokenKind::kNumber && !peek().follows_space) {
      const std::string& digits = tokens_[at_++].text;
      return {Term::leaf(SymbolKind::kNumber, digits == "0" ? digits : "-" + digits)};
    }
    const auto op = prefix_operator(name.text);
    if (!op || !operand_follows()) return applied(name.text, {});
    // As in most Prologs, `X = \+ a` is read although the standard asks for brackets.
    return applied(name.text, only(expression(std::min(op->right, most))),
                   std::min(op->priority, most));
  }

  [[nodiscard]] bool operand_follows() const {
    const Token& next = peek();
    if (next.kind == TokenKind::kPunctuation) return next.is("(") || next.is("[") || next.is("{");
    if (next.kind != TokenKind::kName) return next.kind != TokenKind::kEnd;
    const bool is_functor = peek(1).is("(") && !peek(1).follows_space;
    return is_functor || !infix_operator(next.text) || prefix_operator(next.text);
  }

  Parsed list() {
    Parsed tail = applied(std::string(kEmptyList), {});
    if (accept("]")) return tail;
    std::size_t depth = 0;
    std::vector<Term> heads;
    for (Parsed& item : items()) {
      depth = std::max(depth, item.depth + 1);
      heads.push_back(std::move(item.term));
    }
    if (accept("|")) tail = expression(kArgumentPriority);
    if (!accept("]")) fail_expecting("\",\", \"|\" or \"]\"");
    depth = std::max(depth, tail.depth + 1);
    check_depth(depth);
    return {Term::list(heads, tail.term), depth};
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t nesting_ = 0;
};

void name_anonymous_variables(std::span<Term> terms) {
  const std::vector<std::string> names = variables_of(terms);
  const std::unordered_set<std::string> taken(names.begin(), names.end());
  std::size_t count = 0;
  for (Term& term : terms) {
    std::vector<Symbol> symbols = term.symbols();
    for (Symbol& symbol : symbols) {
      if (!symbol.is_variable() || symbol.name != "_") continue;
      while (taken.contains(symbol.name)) symbol.name = fmt::format("_{}", ++count);
    }
    term = Term(std::move(symbols));
  }
}

}  // namespace
}  // namespace prolog

Term read_term(std::string_view text, const TermStyle& style) {
  Term term = prolog::TermParser(text, style).whole();
  prolog::name_anonymous_variables({&term, 1});
  return term;
}

std::vector<Term> read_terms(std::span<const std::string> texts, const TermStyle& style) {
  std::vector<Term> terms;
  try {
    for (const std::string& text : texts) terms.push_back(prolog::TermParser(text, style).whole());
  } catch (const InputError& error) {
    throw InputError(fmt::format("term {}, {}", terms.size() + 1, error.what()));
  }
  prolog::name_anonymous_variables(terms);
  return terms;
}

}  // namespace querist
