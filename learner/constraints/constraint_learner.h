#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "querist/learner/learner.h"

namespace querist {

/// What an earlier run found of an oracle that may have changed since. It guides the questions, and
/// none of it counts as an answer.
struct EarlierResult {
  std::vector<Constraint> constraints;
  std::uint64_t questions = 0;  ///< What it took.
  bool was_rechecked = false;   ///< It is itself the outcome of a re-check, and so took few.
};

/// The kinds of question that can be left out, to measure what each is good for.
inline constexpr auto kOptionalStages = std::to_array<std::string_view>(
    {"challenges", "lopsided", "coincidences", "exceptions", "triples", "random", "amounts",
     "rivals", "borders", "edges", "stretches"});

struct ConstraintOptions {
  /// Every allowed combination of this many values is tried. By default all pairs are, and then
  /// longer combinations for as long as that finds something; by partial questions, triples
  /// where they take few.
  std::optional<std::size_t> strength;
  bool exhaustive = false;  ///< Asks about every instance, however many there are.
  std::optional<EarlierResult> earlier;
  bool relations = true;                       ///< Also looks for relations, such as `lo <= hi`.
  std::set<std::string, std::less<>> without;  ///< Some of kOptionalStages.
};

/// Learns forbidden combinations of any shape. It needs only membership, and uses the notes that
/// come with a no, and an oracle that checks constraints, where there are such. An oracle that
/// answers partial questions is asked those. With no oracle it fits the examples.
LearnerFactory constraint_learner(ConstraintOptions options = {});

}  // namespace querist
