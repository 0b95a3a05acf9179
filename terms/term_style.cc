#include "querist/terms/term_style.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "querist/terms/syntax/syntax.h"

namespace querist {
namespace {

constexpr std::string_view kTextbookVariables = "xyzuvw";

/// As x, x1 and x_1.
bool is_numbered_letter(std::string_view word, std::string_view letters) {
  return !word.empty() && letters.find(word.front()) != std::string_view::npos &&
         word.find_first_not_of("_0123456789", 1) == std::string_view::npos;
}

}  // namespace

bool TermStyle::is_variable(std::string_view word) const {
  if (word.starts_with('_')) return true;
  if (!is_textbook) return prolog::starts_with_capital(word);
  if (variables.empty()) return is_numbered_letter(word, kTextbookVariables);
  return std::ranges::find(variables, word) != variables.end();
}

bool look_like_textbook(std::span<const Term> terms) {
  bool has_sign = false;
  for (const Term& term : terms) {
    for (const Symbol& symbol : term.symbols()) {
      if (symbol.is_variable() && symbol.name.size() == 1) return false;
      has_sign = has_sign || (symbol.kind == SymbolKind::kFunctor && symbol.arity == 0 &&
                              is_numbered_letter(symbol.name, kTextbookVariables));
    }
  }
  return has_sign;
}

Generalisation with_textbook_variables(Generalisation found, std::span<const Term> terms) {
  std::unordered_set<std::string> taken;
  for (const Term& term : terms) {
    for (const Symbol& symbol : term.symbols()) taken.insert(symbol.name);
  }
  std::size_t used = 0;
  const auto next_name = [&] {
    while (true) {
      const std::size_t round = used / kTextbookVariables.size();
      const std::string name = kTextbookVariables[used++ % kTextbookVariables.size()] +
                               (round == 0 ? "" : std::to_string(round));
      if (!taken.contains(name)) return name;
    }
  };
  // The new variables are those that the substitutions replace.
  std::unordered_map<std::string, std::string> renamed;
  for (Substitution& substitution : found.substitutions) {
    for (Binding& binding : substitution) {
      std::string& name = renamed[binding.variable];
      if (name.empty()) name = next_name();
      binding.variable = name;
    }
  }
  std::vector<Symbol> symbols = found.term.symbols();
  for (Symbol& symbol : symbols) {
    if (symbol.is_variable() && renamed.contains(symbol.name)) symbol.name = renamed[symbol.name];
  }
  found.term = Term(std::move(symbols));
  return found;
}

}  // namespace querist
