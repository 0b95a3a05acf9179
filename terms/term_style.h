#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "querist/terms/anti_unification.h"

namespace querist {

/// Which words of a term are variables. In Prolog they start with a capital. Textbooks write
/// `Knows(John, x)` or `q(c, g(y))`, where only a letter from u to z is one.
struct TermStyle {
  /// One that starts with `_` always is.
  [[nodiscard]] bool is_variable(std::string_view word) const;

  bool is_textbook = false;
  std::vector<std::string> variables;  ///< For a textbook: these, in place of u to z.
};

/// Whether terms that were read as Prolog have a constant such as x, and no variable such as X.
bool look_like_textbook(std::span<const Term> terms);

/// `found` with x, y, z and so on for its new variables, which none of `terms` has.
Generalisation with_textbook_variables(Generalisation found, std::span<const Term> terms);

}  // namespace querist
