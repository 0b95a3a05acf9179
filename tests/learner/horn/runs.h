#pragma once

#include "querist/learner/horn/horn_learner.h"
#include "querist/learner/session/session.h"
#include "querist/logic/canonical_basis.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/tests/support/brute_force.h"

namespace querist::testing {

inline constexpr std::array kPolicies{Policy::kSmallest, Policy::kRandom, Policy::kLargest};
inline constexpr std::array kVariants{HornVariant::kDefault, HornVariant::kTextbook,
                                      HornVariant::kHorn1};

/// A session in which `oracle` answers all that it can.
inline SessionSetup horn_setup(const Oracle& oracle, const HornOptions& options = {}) {
  return {.schema = oracle.description.schema,
          .learner = horn_learner(options),
          .membership = oracle,
          .equivalence = oracle,
          .implication = oracle,
          .remembers = options.variant != HornVariant::kTextbook};
}

inline Result run(SessionSetup setup) { return Session(std::move(setup)).run(); }

inline const RuleFindings& findings_of(const Result& result) {
  return std::get<RuleFindings>(result.findings);
}
inline HornTheory rules_of(const Result& result) { return findings_of(result).theory(); }

inline Example positive(const AttributeSet& x) { return {Instance(x), Label::kPositive}; }
inline Example negative(const AttributeSet& x) { return {Instance(x), Label::kNegative}; }

}  // namespace querist::testing
