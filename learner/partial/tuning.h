#pragma once

#include <array>
#include <cstddef>

// Every number that steers the learner of partial questions.
namespace querist::partial {

/// What suits one kind of oracle.
struct Manner {
  std::size_t first_size;      ///< The values in the first question, and in narrowing a "no" down.
  std::size_t most_size;       ///< Questions grow to this while the answers are "yes".
  std::size_t most_listed;     ///< An ordered feature with more values is tried only at its limits.
  std::size_t most_for_three;  ///< The default strength is 3 where it takes no more questions.
  bool confirms_whole;         ///< A constraint with sets of values is put as one question.
  bool expects_lone_values;  ///< Other values of a nominal feature are tried once two are refused.
};

/// A person takes in three values at a glance, and six with some care.
inline constexpr Manner kWithPerson{3, 6, 3, 60, true, true};
inline constexpr Manner kWithProgram{1 << 20, 1 << 20, 16, 150, false, false};

/// Questions get one more value for this many answers of "yes".
inline constexpr std::size_t kYesesPerValue = 2;
/// The expected number of forbidden combinations in a question: ln 2 makes "yes" an even chance.
inline constexpr double kMostRisk = 0.7;
/// For each feature, the constraints expected on one value, on two, and on each greater number.
inline constexpr std::array kExpectedConstraints = {0.01, 0.5, 0.08};
/// A value that is in one constraint is this much likelier to be in another.
inline constexpr double kRepeatOffence = 3;
/// And this much likelier to be forbidden by itself, until a "yes" holds it.
inline constexpr double kLoneOffence = 20;
/// A "no" is narrowed no further once it is this much likelier the cause than all its parts.
inline constexpr double kConvincing = 3;
/// Listing the triples of a "no" with more values than this takes too long.
inline constexpr std::size_t kMostForTriples = 24;
/// Each question is the best of up to this many, as long as they take no more steps than that.
inline constexpr std::size_t kMostCandidates = 30;
inline constexpr std::size_t kMostPackingWork = 30'000;
/// More combinations than this do not fit in memory.
inline constexpr std::size_t kMostCombinations = 2'000'000;
/// For the estimate: what finding one constraint costs, and how far greedy covering is from ideal.
inline constexpr double kQuestionsPerConstraint = 9;
inline constexpr double kCoveringSlack = 1.7;

}  // namespace querist::partial
