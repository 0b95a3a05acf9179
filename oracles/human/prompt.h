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
    kCase,     ///< Is this a positive?
    kRule,     ///< Does this rule hold? "No" takes a counterexample.
    kExample,  ///< The rule `true -> false`, put as a request for any positive.
  };

  Kind kind = Kind::kCase;
  std::string heading;
  std::string hint;
  std::string yes;  ///< The labels of the two answers.
  std::string no;
  Instance values;  ///< Of a case, over the features as written.
  std::optional<Neighbour> closest;
};

/// For the question of `view`, which must have one.
Prompt prompt_for(const DeskView& view, const Wording& wording);

/// An earlier answer: what was asked, and what was said.
struct Recollection {
  std::string question;
  Label label = Label::kUnknown;
  std::string example;  ///< The counterexample that came with a "no".
};
Recollection recollection_of(const Answer& answer, const Wording& wording);

/// A line for each example and each rule.
std::vector<std::string> lines_about(const std::vector<Example>& examples, const HornTheory& rules,
                                     const Wording& wording);

/// The rules so far, certain ones first, each as short as the others allow. Those that only say
/// how features were scaled are left out.
std::vector<LearnedRule> readable_rules(const RuleFindings& findings, const Wording& wording);

/// Why the answers of a clash cannot simply all be used.
std::string clash_explanation(const Progress& progress);

/// "Finished, with an exact result".
std::string headline_of(Status status);

}  // namespace querist
