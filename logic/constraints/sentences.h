#pragma once

#include <string>
#include <vector>

#include "querist/logic/concepts/conjunction.h"

// Constraints as whole sentences, for questions and for the results that those confirm. The parts
// of a rule are those of requirement_of(), as in a manual.
namespace querist {

/// One condition on a feature: "Feathers", "Sky is Sunny", "Age is at least 3".
struct Phrase {
  bool operator==(const Phrase&) const = default;

  std::string text;
  std::string description;  ///< The feature's.
};

/// A rule of any form, ready to be shown. With no conclusion, its premise is impossible.
struct RuleWords {
  /// "If A and B, then C", "Always A or B", "Never A and B together".
  [[nodiscard]] std::string sentence() const;
  [[nodiscard]] bool forbids_all() const { return premise.empty() && conclusion.empty(); }

  std::vector<Phrase> premise;
  std::vector<Phrase> conclusion;
  bool is_choice = false;  ///< One of the conclusions is enough.
};

/// "Yes", "Sunny or Cloudy", "at least 3".
std::string values_in_words(const Condition& condition, const Schema& schema);
std::vector<Phrase> phrases_of(const std::vector<Condition>& conditions, const Schema& schema);
/// "A, B and C".
std::string listed_phrases(const std::vector<Phrase>& phrases, std::string_view last_word = "and");

/// The rule that rules `never` out.
RuleWords rule_forbidding(const Conjunction& never, const Schema& schema);

}  // namespace querist
