#pragma once

#include <vector>

#include "querist/logic/result.h"

// The rules of a result as people should see them, which the canonical basis is not.
namespace querist {

struct ShortRule {
  Rule rule;
  bool certain = false;
  const LearnedRule* source = nullptr;  ///< The rule of the basis that it was cut from, if any.
  /// Fewer conditions may fit more rows than the source's, unless they imply those that were cut.
  bool has_same_support = false;
};

/// Each rule of `found`, the findings of `result`, cut down to what it needs, the certain ones
/// first. A certain rule is cut only by what is certain. Nothing is left of what only says how a
/// feature was scaled, such as that its values exclude each other.
std::vector<ShortRule> short_rules(const RuleFindings& found, const Result& result);

}  // namespace querist
