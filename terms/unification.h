#pragma once

#include <optional>
#include <span>
#include <variant>

#include "querist/terms/term.h"

namespace querist {

struct Unifier {
  Term term;                  ///< The most general common instance.
  Substitution substitution;  ///< Idempotent; it turns each of the terms into `term`.
};

/// Why terms don't unify: these two would have to be equal.
struct TermClash {
  Term left;
  Term right;
  bool fails_occurs_check = false;  ///< `left` is a variable that `right` would contain.
};

/// Unifies one or more terms, in which a name means the same variable throughout. Throws
/// InputError where the result is past kMostTermSymbols.
std::variant<Unifier, TermClash> unify(std::span<const Term> terms);

/// The substitution that turns `general` into `specific`, whose own variables count as constants.
std::optional<Substitution> match(const Term& general, const Term& specific);

}  // namespace querist
