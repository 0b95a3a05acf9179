#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "querist/oracles/human/desk.h"

// The words that the page and the terminal share.
namespace querist {

/// A known example to compare a case with.
struct Neighbour {
  Instance values;      ///< Over the features as written.
  std::string caption;  ///< "“penguin” (a yes)".
};

struct Prompt {
  enum class Kind : std::uint8_t {
    kCase,         ///< Is this a positive?
    kRule,         ///< Does this rule hold? "No" takes a counterexample.
    kExample,      ///< The rule `true -> false`, put as a request for any positive.
    kCombination,  ///< Can these few values go together?
    kConstraint,   ///< Does this rule hold? "No" takes nothing more.
    kRange,        ///< Can these go together, whichever of some values is picked?
  };

  Kind kind = Kind::kCase;
  std::string heading;
  std::string hint;
  std::string yes;  ///< The labels of the two answers.
  std::string no;
  Instance values;  ///< Of a case or a combination, over the features as written.
  std::optional<Neighbour> closest;
  RuleWords rule;
  /// For each feature of a range: "each of 3 to 9" where it has several values, or else nothing.
  std::vector<std::string> spans;
};

/// For the question of `view`, which must have one.
Prompt prompt_for(const DeskView& view, const Wording& wording);

/// "about 12 questions left", "5 of 60 rows open", "a check", or nothing.
std::string outlook_of(const Progress& progress);

/// An earlier answer: what was asked, and what was said.
struct Recollection {
  std::string question;
  Label label = Label::kUnknown;
  std::string example;         ///< The counterexample that came with a "no".
  bool takes_a_label = false;  ///< It can be changed without a form.
};
Recollection recollection_of(const Answer& answer, const Wording& wording);

/// "Ann: Always Eggs: no, because of dog (Fur)", where the giver is named.
std::string line_about(const Answer& answer, const Wording& wording, bool names_the_giver = true);
/// A row for each answer, in the words that the person saw.
std::string answers_in_words_csv(const std::vector<Answer>& answers, const Wording& wording);
/// A line for each fact that was given at the start.
std::vector<std::string> lines_about(const ClashingFacts& clash, const Wording& wording);
/// Whether the history holds answers of someone other than the person who is answering now.
bool has_other_givers(const Progress& progress);

/// "These answers clash", "Ann and Bo disagree".
std::string clash_heading(const Progress& progress);
/// "For the rule: Ann", or with `is_against` the other side of a clash over a rule.
std::string side_heading(const ClashingFacts& clash, bool is_against);
std::vector<Answer> side_of(const ClashingFacts& clash, bool is_against);
/// Why the answers of a clash cannot simply all be used.
std::string clash_explanation(const Progress& progress);

}  // namespace querist
