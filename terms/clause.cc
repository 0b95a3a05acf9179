#include "querist/terms/clause.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/error.h"

namespace querist {
namespace {

/// Adds the literals of one side of a clause, which starts at `start`.
void add_literals(const Term& term, std::size_t start, bool is_head, TermClause& clause) {
  for (std::size_t at = start; at < start + term[start].extent;) {
    if (term[at].is(is_head ? ";" : ",", 2)) {
      ++at;
      continue;
    }
    if (term[at].kind != SymbolKind::kFunctor) {
      throw InputError(fmt::format("{} cannot be a literal of a clause; write an atom such as p(X)",
                                   term[at].name));
    }
    Literal literal{term.subterm(at), is_head};
    if (!term[at].is(is_head ? "false" : "true", 0) &&
        std::ranges::find(clause, literal) == clause.end()) {
      clause.push_back(std::move(literal));
    }
    at += term[at].extent;
  }
}

std::optional<Term> joined_side(const TermClause& clause, bool is_head) {
  auto left = std::ranges::count(clause, is_head, &Literal::is_positive);
  if (left == 0) return std::nullopt;
  std::vector<Symbol> prefix;
  for (const auto& [atom, is_positive] : clause) {
    if (is_positive != is_head) continue;
    if (--left > 0) prefix.push_back({.name = is_head ? ";" : ",", .arity = 2});
    prefix.insert(prefix.end(), atom.symbols().begin(), atom.symbols().end());
  }
  return Term(std::move(prefix));
}

}  // namespace

bool is_written_as_clause(const Term& term) { return term[0].is(":-", 2) || term[0].is(":-", 1); }

TermClause clause_of(const Term& term) {
  TermClause clause;
  if (!is_written_as_clause(term)) {
    add_literals(term, 0, true, clause);
    return clause;
  }
  const std::vector<std::size_t> sides = term.arguments_of(0);
  if (sides.size() == 2) add_literals(term, sides.front(), true, clause);
  add_literals(term, sides.back(), false, clause);
  return clause;
}

Term term_of(const TermClause& clause) {
  const std::optional<Term> head = joined_side(clause, true);
  const std::optional<Term> body = joined_side(clause, false);
  if (!body) return head.value_or(Term::compound("false"));
  return head ? Term::compound(":-", {*head, *body}) : Term::compound(":-", {*body});
}

}  // namespace querist
