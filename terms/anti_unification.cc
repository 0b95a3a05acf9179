#include "querist/terms/anti_unification.h"

#include <algorithm>
#include <map>

namespace querist {

Generalisation anti_unify(std::span<const Term> terms) {
  VariableNames names(variables_of(terms));
  std::map<std::vector<Term>, std::string> variable_for;
  std::vector<Substitution> substitutions(terms.size());
  std::vector<Symbol> prefix;
  std::vector<std::size_t> at(terms.size());
  while (at[0] < terms[0].size()) {
    const Symbol& symbol = terms[0][at[0]];
    bool all_agree = true;
    for (std::size_t i = 1; i < terms.size() && all_agree; ++i) {
      all_agree = symbol.agrees_with(terms[i][at[i]]);
    }
    if (all_agree) {
      prefix.push_back(symbol);
      for (std::size_t& place : at) ++place;
      continue;
    }
    std::vector<Term> differing;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      differing.push_back(terms[i].subterm(at[i]));
      at[i] += differing.back().size();
    }
    const auto [entry, is_new] = variable_for.try_emplace(std::move(differing));
    if (is_new) {
      entry->second = names.next();
      for (std::size_t i = 0; i < terms.size(); ++i) {
        substitutions[i].push_back({entry->second, entry->first[i]});
      }
    }
    prefix.push_back({.kind = SymbolKind::kVariable, .name = entry->second});
  }
  return {Term(std::move(prefix)), std::move(substitutions)};
}

}  // namespace querist
