#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "querist/terms/term.h"
#include "querist/terms/term_style.h"

// Terms in Prolog's syntax: lists, curly terms, quoted atoms, strings, numbers, comments and the
// standard operators.
namespace querist {

/// Reads one term, with or without a full stop. Each `_` becomes a variable of its own: `_1`, `_2`.
/// Throws InputError, with the place, on bad syntax and past limits::kTermDepth; the length of a
/// list is not depth.
Term read_term(std::string_view text, const TermStyle& style = {});

/// Likewise; no two of the terms share a `_`. An error says which term it is in.
std::vector<Term> read_terms(std::span<const std::string> texts, const TermStyle& style = {});

/// Text that reads back as the same term.
std::string to_text(const Term& term, const TermStyle& style = {});
/// `{X = a, Y = f(b)}`.
std::string to_text(const Substitution& substitution, const TermStyle& style = {});

}  // namespace querist
