#pragma once

#include <unordered_map>

#include "querist/learner/testing/stage.h"

namespace querist::tester {

/// Looks for a positive that the hypothesis forbids. That can prove nothing, since a lone positive
/// can hide anywhere, so it tries the likeliest places: instances that break one rule and obey the
/// others. For each rule these are
///   - its premise, closed under the other rules;
///   - a few maximal instances, which between them have every attribute that fits: they show a
///     rule that forbids what only needs something more, however much more that is;
///   - its premise plus one attribute, closed likewise.
class RuleProbes {
 public:
  /// The rules take turns, and those that have been probed least go first.
  Candidates of(const Trial& trial);

 private:
  std::unordered_map<AttributeSet, std::size_t> spent_;  // New probes offered, by premise.
};

}  // namespace querist::tester
