#pragma once

#include <unordered_map>
#include <unordered_set>

#include "querist/learner/equivalence/stage.h"

namespace querist::tester {

/// Looks for a positive that the hypothesis forbids. That can prove nothing, since a lone positive
/// can hide anywhere, so it tries the likeliest places: instances that break one rule and obey the
/// others. The rules take turns.
class RuleProbes {
 public:
  /// The maximal probes that have been offered, by the premise of their rule.
  using History = std::unordered_map<AttributeSet, std::unordered_set<AttributeSet>>;

  /// For each conclusion that has not stood up to one yet, a maximal instance that has the premise
  /// and lacks it. A new rule concludes far too much, and a positive found this way tends to be a
  /// characteristic model, which would have to be asked anyway.
  Candidates quick(const TestedHypothesis& tested) { return of(tested, false); }

  /// For each rule: its premise; its premise with all of its conclusion but one attribute; a few
  /// maximal instances that between them have every attribute that fits; and its premise plus one
  /// attribute. Also its premise less one attribute, in case the rule has a needless condition.
  /// Each is closed under the other rules.
  Candidates thorough(const TestedHypothesis& tested) { return of(tested, true); }

 private:
  Candidates of(const TestedHypothesis& tested, bool is_thorough);

  History history_;
};

}  // namespace querist::tester
