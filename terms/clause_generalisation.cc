// Plotkin's LGG of clauses (1970): anti-unify every pair of literals with the same sign and
// predicate, all with one table of variables, then drop the literals that add nothing.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "querist/logic/error.h"
#include "querist/terms/anti_unification.h"
#include "querist/terms/clause.h"
#include "querist/terms/unification.h"

namespace querist {
namespace {

std::vector<Term> atoms_of(const TermClause& clause) {
  std::vector<Term> atoms;
  for (const Literal& literal : clause) atoms.push_back(literal.atom);
  return atoms;
}

ClauseGeneralisation unreduced_lgg(const TermClause& a, const TermClause& b) {
  std::vector<Term> left;
  std::vector<Term> right;
  std::vector<bool> signs;
  std::size_t symbols = 0;
  for (const Literal& x : a) {
    for (const Literal& y : b) {
      if (x.is_positive != y.is_positive || !x.atom[0].agrees_with(y.atom[0])) continue;
      symbols += x.atom.size() + y.atom.size();
      if (signs.size() == kMostLiterals || symbols > kMostTermSymbols) {
        throw InputError(
            fmt::format("the generalisation is past the limit of {} literals or {} "
                        "symbols before it is reduced; give fewer or shorter clauses",
                        kMostLiterals, kMostTermSymbols));
      }
      left.push_back(x.atom);
      right.push_back(y.atom);
      signs.push_back(x.is_positive);
    }
  }
  const std::vector<Term> tuples = {Term::compound("", std::move(left)),
                                    Term::compound("", std::move(right))};
  auto [tuple, substitutions] = anti_unify(tuples);
  TermClause lgg;
  for (const std::size_t at : tuple.arguments_of(0)) {
    lgg.push_back({tuple.subterm(at), signs[lgg.size()]});
  }
  return {std::move(lgg), std::move(substitutions)};
}

/// If the clause subsumes itself less one literal, its image under that θ is equivalent to it.
TermClause reduced_clause(TermClause clause, SearchBudget& budget) {
  const TermClause candidates = clause;
  for (auto literal = candidates.rbegin(); literal != candidates.rend() && !budget.is_spent();
       ++literal) {
    TermClause rest = clause;
    if (std::erase(rest, *literal) == 0) continue;
    const auto theta = theta_subsumption(clause, rest, budget);
    if (!theta) continue;
    std::set<Literal> image;
    for (const auto& [atom, is_positive] : clause) {
      image.insert({substituted(atom, *theta), is_positive});
    }
    std::erase_if(clause, [&](const Literal& kept) { return !image.contains(kept); });
  }
  return clause;
}

/// What `theta` makes of each variable of `clause`.
Substitution restricted_to(const TermClause& clause, const Substitution& theta) {
  const std::vector<std::string> names = variables_of(atoms_of(clause));
  std::vector<Term> variables;
  for (const std::string& name : names)
    variables.push_back(Term::leaf(SymbolKind::kVariable, name));
  const Term tuple = Term::compound("", std::move(variables));
  return *match(tuple, substituted(tuple, theta));
}

void rename_variables(ClauseGeneralisation& lgg) {
  VariableNames names;
  Substitution renaming;
  for (const std::string& name : variables_of(atoms_of(lgg.clause))) {
    renaming.push_back({name, Term::leaf(SymbolKind::kVariable, names.next())});
  }
  for (Substitution& theta : lgg.substitutions) {
    theta = restricted_to(lgg.clause, theta);
    for (std::size_t i = 0; i < theta.size(); ++i) theta[i].variable = renaming[i].value[0].name;
  }
  for (Literal& literal : lgg.clause) literal.atom = substituted(literal.atom, renaming);
}

}  // namespace

ClauseGeneralisation generalise_clauses(std::span<const TermClause> clauses, SearchBudget& budget) {
  ClauseGeneralisation lgg{reduced_clause(clauses.front(), budget), {Substitution{}}};
  for (const TermClause& next : clauses.subspan(1)) {
    const ClauseGeneralisation step = unreduced_lgg(lgg.clause, next);
    lgg.clause = reduced_clause(step.clause, budget);
    // The way back to each earlier clause is composed here, since a search for it could be cut.
    const Substitution back = restricted_to(lgg.clause, step.substitutions[0]);
    for (Substitution& theta : lgg.substitutions) {
      Substitution composed = back;
      for (Binding& binding : composed) binding.value = substituted(binding.value, theta);
      theta = std::move(composed);
    }
    lgg.substitutions.push_back(step.substitutions[1]);
  }
  rename_variables(lgg);
  return lgg;
}

}  // namespace querist
