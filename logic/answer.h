#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "querist/logic/constraints/constraints.h"
#include "querist/logic/guarantee.h"
#include "querist/logic/hypothesis.h"

namespace querist {

enum class QuestionKind : std::uint8_t { kMembership, kEquivalence, kImplication, kCombination };

enum class Verdict : std::uint8_t {
  kHolds,      ///< Certain: no counterexample exists.
  kRefuted,    ///< There is a counterexample.
  kNoneFound,  ///< A search that is not exhaustive found none.
  kUnknown,    ///< The oracle cannot tell.
};

/// How a question on a combination is put.
enum class PutAs : std::uint8_t {
  kSome,  ///< Does it cover some positive?
  kEach,  ///< Does each choice of one value for each of its features cover some positive?
  kRule,  ///< The same as kSome in other words: does the rule that forbids it have an exception?
};

/// "some", "each" or "rule".
std::string_view name_of(PutAs put_as);
/// "membership", "equivalence", "implication" or "combination".
std::string_view name_of(QuestionKind kind);
/// "holds", "refuted", "none-found" or "unknown".
std::string_view name_of(Verdict verdict);

/// The Answer::source of a change of mind, and of a rule that a person stated unasked.
inline constexpr const char* kCorrectionSource = "a correction";
inline constexpr const char* kStatementSource = "a statement";

/// One fact from an oracle: a question with its answer.
struct Answer {
  /// `hypothesis`, if that is constraints.
  [[nodiscard]] const Constraints* constraints() const {
    return hypothesis ? std::get_if<Constraints>(&*hypothesis) : nullptr;
  }
  bool operator==(const Answer&) const = default;

  std::int64_t id = 0;  ///< Its place in the log, from 1.
  QuestionKind kind = QuestionKind::kMembership;
  /// The instance asked about with its label, or the counterexample of a refutation.
  std::optional<Example> example;
  Verdict verdict = Verdict::kUnknown;  ///< For equivalence and implication.
  std::optional<Rule> rule;             ///< For implication.
  Digest digest{};                      ///< For equivalence: of the hypothesis and its excusals.
  std::size_t hypothesis_size = 0;      ///< For equivalence: rules or conditions.
  /// For equivalence, unless refuted: there are too many refuted hypotheses to keep. For
  /// implication: in the place of a rule about attributes, its constraints on the declared
  /// features.
  std::optional<Hypothesis> hypothesis;
  std::optional<Guarantee> guarantee;  ///< What the oracle said its verdict is worth.
  std::string source;                  ///< The oracle that gave it.
  std::int64_t time_ms = 0;            ///< Since 1970, UTC.
  bool is_retracted = false;           ///< Taken back: kept for the record, and not used.
  bool timed_out = false;              ///< The label is only what the user said that a hang means.
  /// For a question on a combination. The verdict is on the constraint that forbids it: "holds"
  /// where no positive has the combination, and "refuted", with no example, where one has. A no
  /// to PutAs::kEach shows neither, and is "none found".
  std::optional<Conjunction> combination;
  std::string giver;            ///< The name of the person who gave it, if it is known.
  Outcome outcome;              ///< Optional: what the label was read from.
  PutAs put_as = PutAs::kSome;  ///< For a question on a combination.
};

/// Between "can this combination occur?" and the verdict on the constraint that forbids it.
constexpr Verdict verdict_on_constraint(Label can_occur, PutAs put_as = PutAs::kSome) {
  if (can_occur == Label::kUnknown) return Verdict::kUnknown;
  if (can_occur == Label::kNegative && put_as == PutAs::kEach) return Verdict::kNoneFound;
  return can_occur == Label::kPositive ? Verdict::kRefuted : Verdict::kHolds;
}
constexpr Label label_of_combination(Verdict verdict) {
  if (verdict == Verdict::kRefuted) return Label::kPositive;
  return verdict == Verdict::kUnknown ? Label::kUnknown : Label::kNegative;
}

}  // namespace querist
