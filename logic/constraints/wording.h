#pragma once

#include <string>
#include <vector>

#include "querist/logic/concepts/conjunction.h"

// Constraints in the words of a manual. Names are users' text as it stands, and so need escaping.
namespace querist {

/// `-static`, `no -static`, `std = c89 or c99`, `Copies >= 50`, `Age = 1..3 or 7..9`.
std::string phrase_of(const Condition& condition, const Schema& schema);

/// The same, but of very many stretches just the first: `x = 1..3 or 5..7 or 750 more values`.
std::string brief_phrase_of(const Condition& condition, const Schema& schema);

/// "lo is at most hi + 1", "block is a multiple of 2 * limit".
std::string phrase_of(const Relation& relation, const Schema& schema);

/// "A, B and C", with `last_word` in the place of "and"; or with commas alone if that is empty.
std::string phrase_of(const std::vector<Condition>& conditions, const Schema& schema,
                      const std::string& last_word);

/// A forbidden combination as people think of it: these choices need one of those.
struct Requirement {
  std::vector<Condition> chosen;
  std::vector<Condition> needed;  ///< Empty where the choices just do not go together.
};

/// Of the conditions of `never`, which is in normal form. A feature that is off there, or has all
/// but a few of its values, comes out as needed.
Requirement requirement_of(const Conjunction& never, const Schema& schema);

/// One forbidden combination: "A does not go with B", "A only with B", "A needs one of B, C",
/// "with A, x is at most y". It has no capital letter of its own, and no full stop.
std::string phrase_of(const Conjunction& never, const Schema& schema);

}  // namespace querist
