#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "querist/formats/report/report.h"
#include "querist/formats/results/summary.h"

// Which answers tell most about a rule, a condition or a constraint. All three forbid combinations
// of values, and the telling answers are a no and a yes that lie close together across the edge of
// one such combination, and that nothing else in the result explains.
namespace querist {

/// One line of a result.
struct Claim {
  std::string text;
  Constraints forbids;
  bool certain = false;
  std::vector<results::Detail> details;  ///< Its reasons and its example, as in the text.
  bool is_given = false;                 ///< It was known at the start.
  std::vector<std::string> further_reasons;
};

/// The parts of a feature's values that lie beyond a condition, each across an edge of its own.
std::vector<ValueSet> sides_of(const Condition& condition, const Feature& feature);

/// An instance with a label of yes or no.
struct Observation {
  Example example;
  std::int64_t answer = 0;    ///< The first that gave this label, or 0 for a given example.
  std::size_t given_row = 0;  ///< From 1.
  std::size_t times = 1;      ///< How many answers gave this label,
  std::size_t against = 0;    ///< and how many the other.
};

/// The given examples that no answer overruled, and then each answered instance once, with the
/// label that most answers gave. Retracted answers count for nothing.
std::vector<Observation> observations_of(const RunRecord& record);

/// A no that a claim explains, and for each of its conditions the nearest yes that has the others.
struct Contrast {
  const Observation* no = nullptr;        ///< Null where there is only the yes.
  std::vector<std::size_t> other_claims;  ///< Those that explain the no as well.
  std::vector<const Observation*> yeses;
};

/// An answer which said that something never occurs.
struct Confirmation {
  std::int64_t answer = 0;
  Constraints forbids;
};

struct Grounds {
  std::vector<Contrast> contrasts;
  std::vector<const Observation*> refusals;  ///< Every no that the claim explains, in order.
  std::vector<Confirmation> confirmations;   ///< Of the claim, or of a wider or narrower one.
};

/// For each claim. They point into `observations`.
std::vector<Grounds> grounds_of(const std::vector<Claim>& claims,
                                const std::vector<Observation>& observations,
                                const std::vector<Confirmation>& confirmations,
                                const Schema& schema);

}  // namespace querist
