#pragma once

#include <array>
#include <cstddef>

// Every number that steers the learner of partial questions.
namespace querist::partial {

/// What suits one kind of oracle.
struct QuestionStyle {
  std::size_t first_size;      ///< The features in the first question.
  std::size_t narrowing_size;  ///< The most in narrowing a "no" down.
  std::size_t most_size;       ///< Questions grow to this while the answers are "yes".
  std::size_t
      most_listed;  ///< An ordered feature with more values is tried in ranges, or at its limits.
  std::size_t most_for_three;  ///< The default strength is 3 where it takes no more questions.
  /// The expected number of forbidden combinations in a question: ln 2 makes "yes" an even chance.
  double most_risk;
  bool confirms_whole;       ///< Each constraint is put as one question, and slips are looked for.
  bool expects_lone_values;  ///< Other values of a nominal feature are tried once two are refused.
  bool asks_ranges = false;  ///< A question may be about each value of a range.
  bool asks_relations = false;
};

/// Three features are read at a glance, and seven with some care.
inline constexpr QuestionStyle kInterview{3, 5, 7, 3, 90, 1.2, true, true};
inline constexpr QuestionStyle kWithProgram{1 << 20, 1 << 20, 1 << 20, 16, 150, 0.7, false, false};

/// The features with several values in one question, unless what it is to cover has more.
inline constexpr std::size_t kMostRanges = 3;
/// After this many ranges on which the oracle cannot tell, for no value's fault, none is asked.
inline constexpr std::size_t kMostRangesUntold = 3;
/// The relations that are put for one refusal before its limits are known, and again after.
inline constexpr std::size_t kMostRelationsPut = 2;
/// More refusals than this that no rule explains are traces of rules to come, so their checks wait.
inline constexpr std::ptrdiff_t kMostConfirmedAtOnce = 2;
/// Allowed instances that are kept, to save searches.
inline constexpr std::size_t kModelsKept = 6;
/// Up to this many open combinations are all held against each new constraint.
inline constexpr std::size_t kMostSifted = 20'000;
/// Questions get one more value for this many answers of "yes".
inline constexpr std::size_t kYesesPerValue = 5;
/// For each feature, the constraints expected on one value, on two, and on each greater number.
inline constexpr std::array kExpectedConstraints = {0.01, 0.5, 0.15};
/// A value that is in one constraint is this much likelier to be in another.
inline constexpr double kRepeatOffence = 3;
/// And this much likelier to be forbidden by itself, until a "yes" holds it.
inline constexpr double kLoneOffence = 20;
/// Against a named value: the odds of each end of a range, and of a value of Odds::hub().
inline constexpr double kRangeOdds = 0.6;
inline constexpr double kHubOdds = 3;
/// For each constraint that says "at least" or "at most", those that are about a band.
inline constexpr double kShareOfBands = 0.1;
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
inline constexpr double kQuestionsPerConstraint = 12;
inline constexpr double kCoveringSlack = 1.7;
inline constexpr double kCoveringSlackWithRanges = 1.2;

}  // namespace querist::partial
