#pragma once

#include <span>
#include <vector>

#include "querist/terms/term.h"

namespace querist {

struct Generalisation {
  Term term;
  std::vector<Substitution> substitutions;  ///< For each input, the one that gives it back.
};

/// The least general generalisation of one or more terms (Plotkin 1970). The same differing
/// subterms always get the same variable: A, B and so on, but for names that the terms use.
Generalisation anti_unify(std::span<const Term> terms);

}  // namespace querist
