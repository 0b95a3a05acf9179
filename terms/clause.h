#pragma once

#include <optional>
#include <span>
#include <vector>

#include "querist/logic/search_budget.h"
#include "querist/terms/term.h"

namespace querist {

/// The most literals that a generalisation may have before it is reduced.
inline constexpr std::size_t kMostLiterals = 2'000;

struct Literal {
  auto operator<=>(const Literal&) const = default;

  Term atom;
  bool is_positive = false;  ///< In the head.
};

/// A set of literals. Its variables are its own: no other clause shares them.
using TermClause = std::vector<Literal>;

/// Whether `term` is `Head :- Body` or `:- Body`.
bool is_written_as_clause(const Term& term);

/// Reads `H1 ; H2 :- B1, B2`, `:- B1, B2` or a fact. `true` is the empty body, and `false` the
/// empty head. Throws InputError where a literal is a variable, a number or a string.
TermClause clause_of(const Term& term);
Term term_of(const TermClause& clause);

/// A θ under which each literal of `general` is one of `specific`. The problem is NP-complete:
/// where the budget is spent, none means "not found".
std::optional<Substitution> theta_subsumption(const TermClause& general, const TermClause& specific,
                                              SearchBudget& budget);

struct ClauseGeneralisation {
  TermClause clause;                        ///< With the variables A, B and so on.
  std::vector<Substitution> substitutions;  ///< For each input, a θ under which it subsumes that.
};

/// Plotkin's least general generalisation of one or more clauses, reduced: no literal can go. Where
/// the budget is spent it is still the LGG, but some literals may be redundant. Throws InputError
/// past kMostLiterals.
ClauseGeneralisation generalise_clauses(std::span<const TermClause> clauses, SearchBudget& budget);

}  // namespace querist
