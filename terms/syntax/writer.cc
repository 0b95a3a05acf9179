#include <fmt/core.h>

#include <algorithm>
#include <variant>

#include "querist/terms/prolog.h"
#include "querist/terms/syntax/syntax.h"

namespace querist {
namespace prolog {
namespace {

std::string prolog_quoted(std::string_view content, char quote) {
  std::string text(1, quote);
  for (const char c : content) {
    if (c == quote || c == '\\') text += '\\';
    const bool is_control = static_cast<unsigned char>(c) < 0x20 || c == 0x7f;
    text += is_control ? fmt::format("\\x{:x}\\", static_cast<int>(c)) : std::string(1, c);
  }
  return text + quote;
}

std::string functor_text(const Symbol& symbol, const TermStyle& style) {
  const std::string& name = symbol.name;
  const bool reads_as_variable =
      style.is_variable(name) && (!style.is_textbook || symbol.arity == 0);
  const bool is_word = !name.empty() && word_length(name) == name.size() && !reads_as_variable;
  const bool is_signs = !name.empty() && name != "." && !name.starts_with("/*") &&
                        std::ranges::all_of(name, is_symbol_character);
  const bool is_solo = name == "!" || name == ";" || symbol.is(kEmptyList, 0) || symbol.is("{}", 0);
  return is_word || is_signs || is_solo ? name : prolog_quoted(name, '\'');
}

/// Works through a stack of what is left to write, since a computed term may be of any depth.
class TermWriter {
 public:
  TermWriter(const Term& term, const TermStyle& style) : term_(term), style_(style) {}

  std::string write(int most) {
    pending_.emplace_back(Place{0, most, most < kArgumentPriority});
    std::string text;
    while (!pending_.empty()) {
      const Piece piece = std::move(pending_.back());
      pending_.pop_back();
      if (const auto* literal = std::get_if<std::string>(&piece)) {
        text += *literal;
      } else {
        const std::vector<Piece> pieces = pieces_of(std::get<Place>(piece));
        pending_.insert(pending_.end(), pieces.rbegin(), pieces.rend());
      }
    }
    return text;
  }

 private:
  struct Place {
    std::size_t at = 0;
    int most = kArgumentPriority;
    bool is_operand = false;
  };
  using Piece = std::variant<std::string, Place>;

  [[nodiscard]] std::vector<Piece> pieces_of(const Place& place) const {
    const Symbol& symbol = term_[place.at];
    if (symbol.kind == SymbolKind::kString) return {prolog_quoted(symbol.name, '"')};
    if (symbol.kind != SymbolKind::kFunctor) return {symbol.name};
    if (symbol.is(kListCell, 2)) return list_pieces(place.at);
    if (symbol.is("{}", 1)) return {"{", Place{place.at + 1, kTermPriority}, "}"};

    const std::vector<std::size_t> arguments = term_.arguments_of(place.at);
    const auto infix = infix_operator(symbol.name);
    const auto prefix = prefix_operator(symbol.name);
    if (infix && symbol.arity == 2) {
      return bracketed_if(infix->priority > place.most,
                          {Place{arguments[0], infix->left, true},
                           symbol.name == "," ? ", " : " " + symbol.name + " ",
                           Place{arguments[1], infix->right, true}});
    }
    if (prefix && symbol.arity == 1) {
      return bracketed_if(prefix->priority > place.most,
                          {symbol.name + " ", Place{arguments[0], prefix->right, true}});
    }
    std::vector<Piece> pieces = {functor_text(symbol, style_)};
    if (arguments.empty()) return bracketed_if(place.is_operand && (infix || prefix), pieces);
    for (const std::size_t at : arguments) {
      pieces.emplace_back(at == arguments.front() ? "(" : ", ");
      pieces.emplace_back(Place{at});
    }
    pieces.emplace_back(")");
    return pieces;
  }

  [[nodiscard]] std::vector<Piece> list_pieces(std::size_t at) const {
    std::vector<Piece> pieces;
    for (; term_[at].is(kListCell, 2); at += 1 + term_[at + 1].extent) {
      pieces.emplace_back(pieces.empty() ? "[" : ", ");
      pieces.emplace_back(Place{at + 1});
    }
    if (!term_[at].is(kEmptyList, 0)) {
      pieces.emplace_back("|");
      pieces.emplace_back(Place{at});
    }
    pieces.emplace_back("]");
    return pieces;
  }

  static std::vector<Piece> bracketed_if(bool is_needed, std::vector<Piece> pieces) {
    if (is_needed) {
      pieces.emplace(pieces.begin(), "(");
      pieces.emplace_back(")");
    }
    return pieces;
  }

  const Term& term_;
  const TermStyle& style_;
  std::vector<Piece> pending_;
};

}  // namespace
}  // namespace prolog

std::string to_text(const Term& term, const TermStyle& style) {
  return prolog::TermWriter(term, style).write(prolog::kTermPriority);
}

std::string to_text(const Substitution& substitution, const TermStyle& style) {
  const int most = prolog::infix_operator("=")->right;
  std::string text;
  for (const auto& [variable, value] : substitution) {
    text += (text.empty() ? "" : ", ") + variable + " = " +
            prolog::TermWriter(value, style).write(most);
  }
  return "{" + text + "}";
}

}  // namespace querist
