#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "querist/logic/concepts/conjunction.h"

namespace querist {

/// Conditions and relations under "and", "or", "not" and "at least so many of": a constraint as
/// people state it.
struct Formula {
  static Formula of(Condition condition);
  /// It is neither true nor false where a feature has no number, and so breaks nothing there.
  static Formula of(Relation relation);
  static Formula at_least(std::size_t count, std::vector<Formula> parts);
  static Formula all_of(std::vector<Formula> parts);
  static Formula any_of(std::vector<Formula> parts) { return at_least(1, std::move(parts)); }
  static Formula constant(bool truth) { return at_least(truth ? 0 : 1, {}); }
  static Formula negation(Formula formula);
  static Formula implication(Formula premise, Formula conclusion);
  /// For a formula whose negation is known, and would be slow to work out.
  static Formula with_opposite(Formula formula, Formula opposite);

  std::optional<Condition> condition;
  std::optional<Relation> relation;  ///< With neither, `needed` of `parts` must hold.
  std::vector<Formula> parts;
  std::size_t needed = 0;
  bool is_negated = false;
  bool has_opposite = false;  ///< The two parts are then the formula and its negation.
};

/// The combinations that break `formula`, in normal form; nothing if that takes more than `most`.
std::optional<std::vector<Conjunction>> breaches_of(const Formula& formula, const Schema& schema,
                                                    std::size_t most);

}  // namespace querist
