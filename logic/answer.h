#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "querist/logic/constraints/constraints.h"
#include "querist/logic/guarantee.h"
#include "querist/logic/hypothesis.h"

namespace querist {

enum class QuestionKind : std::uint8_t { kMembership, kEquivalence, kImplication };

enum class Verdict : std::uint8_t {
  kHolds,      ///< Certain: no counterexample exists.
  kRefuted,    ///< There is a counterexample.
  kNoneFound,  ///< A search that is not exhaustive found none.
  kUnknown,    ///< The oracle cannot tell.
};

/// "membership", "equivalence" or "implication".
std::string_view name_of(QuestionKind kind);
/// "holds", "refuted", "none-found" or "unknown".
std::string_view name_of(Verdict verdict);

/// One fact from an oracle: a question with its answer.
struct Answer {
  bool operator==(const Answer&) const = default;

  std::int64_t id = 0;  ///< Its place in the log, from 1.
  QuestionKind kind = QuestionKind::kMembership;
  /// The instance asked about with its label, or the counterexample of a refutation.
  std::optional<Example> example;
  Verdict verdict = Verdict::kUnknown;  ///< For equivalence and implication.
  std::optional<Rule> rule;             ///< For implication.
  Digest digest{};                      ///< For equivalence: of the hypothesis and its excusals.
  std::size_t hypothesis_size = 0;      ///< For equivalence: rules or conditions.
  /// For equivalence, unless refuted: there are too many refuted hypotheses to keep.
  std::optional<Hypothesis> hypothesis;
  std::optional<Guarantee> guarantee;  ///< What the oracle said its verdict is worth.
  std::string source;                  ///< The oracle that gave it.
  std::int64_t time_ms = 0;            ///< Since 1970, UTC.
  bool is_retracted = false;           ///< Taken back: kept for the record, and not used.
  /// In the place of `hypothesis`, where the equivalence query was on constraints.
  std::optional<Constraints> constraints;
  bool timed_out = false;  ///< The label is only what the user said that a hang means.
};

}  // namespace querist
