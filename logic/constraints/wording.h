#pragma once

#include <string>
#include <vector>

#include "querist/logic/concepts/conjunction.h"

// Constraints in the words of a manual. Names are users' text as it stands, and so need escaping.
namespace querist {

/// `-static`, `no -static`, `std = c89 or c99`, `Copies >= 50`, `Age = 1..3 or 7..9`.
std::string phrase_of(const Condition& condition, const Schema& schema);

/// "A, B and C", with `last_word` in the place of "and"; or with commas alone if that is empty.
std::string phrase_of(const std::vector<Condition>& conditions, const Schema& schema,
                      const std::string& last_word);

/// A forbidden combination as people think of it: these choices need one of those.
struct Requirement {
  std::vector<Condition> chosen;
  std::vector<Condition> needed;  ///< Empty where the choices just do not go together.
};

/// `never` is in normal form. A feature that is off there, or has all but a few of its values,
/// comes out as needed.
Requirement requirement_of(const Conjunction& never, const Schema& schema);

/// One forbidden combination: "A does not go with B", "A only with B", "A needs one of B, C".
/// It has no capital letter of its own, and no full stop.
std::string phrase_of(const Conjunction& never, const Schema& schema);

}  // namespace querist
