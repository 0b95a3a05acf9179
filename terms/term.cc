#include "querist/terms/term.h"

#include <iterator>
#include <unordered_map>

namespace querist {

Term::Term(std::vector<Symbol> prefix) : symbols_(std::move(prefix)) {
  for (std::size_t at = symbols_.size(); at-- > 0;) {
    std::size_t end = at + 1;
    for (std::size_t i = 0; i < symbols_[at].arity; ++i) end += symbols_[end].extent;
    symbols_[at].extent = end - at;
  }
}

Term Term::leaf(SymbolKind kind, std::string name) {
  return Term({Symbol{.kind = kind, .name = std::move(name)}});
}

Term Term::compound(std::string functor, std::vector<Term> arguments) {
  Term whole = leaf(SymbolKind::kFunctor, std::move(functor));
  for (Term& argument : arguments) {
    whole.symbols_.insert(whole.symbols_.end(), std::make_move_iterator(argument.symbols_.begin()),
                          std::make_move_iterator(argument.symbols_.end()));
  }
  whole.symbols_[0].arity = arguments.size();
  whole.symbols_[0].extent = whole.size();
  return whole;
}

Term Term::list(const std::vector<Term>& items, const Term& tail) {
  std::vector<Symbol> prefix;
  for (const Term& item : items) {
    prefix.push_back({.name = std::string(kListCell), .arity = 2});
    prefix.insert(prefix.end(), item.symbols_.begin(), item.symbols_.end());
  }
  prefix.insert(prefix.end(), tail.symbols_.begin(), tail.symbols_.end());
  return Term(std::move(prefix));
}

std::vector<std::size_t> Term::arguments_of(std::size_t at) const {
  std::vector<std::size_t> starts;
  for (std::size_t next = at + 1; starts.size() < symbols_[at].arity;
       next += symbols_[next].extent) {
    starts.push_back(next);
  }
  return starts;
}

Term Term::subterm(std::size_t at) const {
  const auto part = std::span(symbols_).subspan(at, symbols_[at].extent);
  return Term(std::vector<Symbol>(part.begin(), part.end()));
}

Term substituted(const Term& term, const Substitution& substitution) {
  std::unordered_map<std::string_view, const Term*> values;
  for (const auto& [variable, value] : substitution) values.emplace(variable, &value);
  std::vector<Symbol> prefix;
  for (const Symbol& symbol : term.symbols()) {
    const auto bound = symbol.is_variable() ? values.find(symbol.name) : values.end();
    if (bound == values.end()) {
      prefix.push_back(symbol);
    } else {
      prefix.insert(prefix.end(), bound->second->symbols().begin(), bound->second->symbols().end());
    }
  }
  return Term(std::move(prefix));
}

std::vector<std::string> variables_of(std::span<const Term> terms) {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  for (const Term& term : terms) {
    for (const Symbol& symbol : term.symbols()) {
      if (symbol.is_variable() && seen.insert(symbol.name).second) names.push_back(symbol.name);
    }
  }
  return names;
}

std::string VariableNames::next() {
  constexpr std::size_t kLetters = 26;
  std::string name;
  do {
    name = std::string(1, static_cast<char>('A' + (used_ % kLetters)));
    if (used_ >= kLetters) name += std::to_string(used_ / kLetters);
    ++used_;
  } while (taken_.contains(name));
  return name;
}

}  // namespace querist
