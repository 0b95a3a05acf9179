#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "querist/logic/cnf.h"
#include "querist/logic/horn/horn.h"

namespace querist {

/// Whether `path` ends in .dimacs or .cnf.
bool is_dimacs_path(std::string_view path);

/// Names come from `c N name` and `c varname N name` lines; a variable without one is called xN.
Cnf read_dimacs(const std::string& path);
Cnf parse_dimacs(std::string_view text, const std::string& source);
/// Whether the first line that is no comment starts with `p cnf`.
bool looks_like_dimacs(std::string_view text);
/// As read_dimacs(), but where the file has a sampling set (`c ind` or `c p show`), over just those
/// variables: an assignment to them is allowed if the others can complete it.
Cnf read_sampled_dimacs(const std::string& path);
std::string dimacs_text(const Cnf& cnf);

/// A rule for each clause that is no tautology, unless one has two positive literals.
std::optional<HornTheory> as_horn_theory(const Cnf& cnf);
Cnf as_cnf(const HornTheory& rules, const Schema& schema);

}  // namespace querist
