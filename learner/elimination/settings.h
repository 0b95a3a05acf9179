#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "querist/logic/concepts/conjunction.h"

namespace querist {

enum class Prior : std::uint8_t {
  kConditions,  ///< Each number of conditions is equally likely.
  kUniform,     ///< Each hypothesis is equally likely.
};

enum class Selection : std::uint8_t {
  kBest,    ///< The question that tells most.
  kRandom,  ///< Any instance still in doubt: the baseline.
};

struct EliminationSettings {
  /// The algorithm as taught: S and G as lists, even splits, and equivalence as a last resort.
  static EliminationSettings textbook() { return {.prior = Prior::kUniform, .is_textbook = true}; }

  static constexpr std::size_t kChecks = 30;
  static constexpr std::size_t kChecksWhereSplit = 6;

  Language language = Language::kConjunctions;  ///< One of the two conjunctive ones.
  Prior prior = Prior::kConditions;
  Selection selection = Selection::kBest;
  bool is_textbook = false;
  std::size_t tolerance = 0;  ///< How many answers a hypothesis may contradict.
  /// Membership questions to spend in search of a first positive; by default 100, or a whole pool.
  std::optional<std::size_t> search;
  std::size_t most_general = 100;  ///< Members of G that a result lists.
  /// Questions that test whether the target is in the language at all, where one concept is left
  /// and no oracle has certified it. By default 30, or `kChecksWhereSplit` where equivalence is
  /// split.
  std::optional<std::size_t> checks;
};

}  // namespace querist
