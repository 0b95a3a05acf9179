#pragma once

#include <string>
#include <vector>

#include "querist/oracles/human/wording.h"
#include "querist/oracles/interfaces/dialogue.h"

// What a run has found, in the words of the page and the terminal.
namespace querist {

enum class Standing : std::uint8_t {
  kConfirmed,  ///< A person said that it holds, or it follows from if-then rules of which they did.
  kKnown,      ///< It was given at the start, or every case that breaks it got a no.
  kUnconfirmed,
};

/// "confirmed", "known" or "unconfirmed".
const char* name_of(Standing standing);

struct ReadableRule {
  RuleWords words;
  Standing standing = Standing::kUnconfirmed;
  std::optional<Conjunction> never;  ///< Set where a person may overrule it at a review.
};

/// The rules so far, in the order of their standing, each as short as the others allow. Those that
/// only say how features were scaled are left out. A concept has none.
std::vector<ReadableRule> readable_rules(const Progress& progress, const Wording& wording);

/// What to say in the place of the narrowest and the widest concepts, or nothing.
std::string concept_remark(const ConceptFindings& findings);

/// What the learner of `result` cannot find, or nothing.
std::string blind_spot_of(const Result& result, const Wording& wording);

struct EndingPart {
  std::string title;
  std::vector<std::string> lines;
};

struct EndingWords {
  std::string headline;
  std::string statement;
  std::vector<std::string> remarks;
  std::vector<EndingPart> parts;  ///< None is empty.
  bool is_success = false;
};

EndingWords ending_of(const Progress& progress, const Wording& wording);

/// The one concept that fits, or the narrowest, unless the result has none.
EndingPart concept_found(const Result& result, const Wording& wording);

/// The ending with the rules or the concept, as plain text.
std::string ending_text(const Progress& progress, const Wording& wording);

}  // namespace querist
