// Offer the strongest theory that the known positives obey. It can only be refuted by a positive,
// and a teacher's largest positives are mostly characteristic models (Kautz, Kearns and Selman
// 1995), of which a table has at most one a row. A theory of a few short rules may have
// exponentially many, and the basis of some of them may be exponential too: hence the caps.

#include "querist/learner/horn/techniques/envelope_guess.h"

#include <algorithm>

#include "querist/learner/horn/techniques/long_rule_test.h"
#include "querist/learner/horn/tuning.h"

namespace querist::horn {

RowBasis envelope_of(const Evidence& evidence, std::size_t max_rules, std::uint64_t max_work) {
  std::vector<AttributeSet> rows;
  for (std::size_t i = 0; i < evidence.positives().size(); ++i) {
    rows.push_back(*evidence.certain().close(evidence.positives()[i].certain));
  }
  const auto stop_if_asked = [&] {
    evidence.context().checkpoint();
    return false;
  };
  return basis_of_rows(
      evidence.attributes(), rows,
      {.limits = {.max_work = max_work, .should_stop = stop_if_asked}, .max_rules = max_rules});
}

bool EnvelopeGuess::renew(std::size_t rules_found) {
  if (rules_found < resumes_at_) return false;
  const std::size_t attributes = evidence_.attributes();
  // Where the positives are nearly full, each says little, and the rules are likely to be few.
  const std::size_t rounds =
      std::min(kRoundsPerAttribute * attributes, kRoundsPerMeanLacking * teacher_.mean_lacking());
  if (rounds_ < rounds + (kRoundsPerRuleFound * rules_found) && !seems_endless()) {
    RowBasis basis =
        envelope_of(evidence_,
                    (kRulesPerAttribute * attributes) + (kRulesPerRound * rounds_) +
                        (kRulesPerRuleFound * rules_found),
                    kWorkOnGuess * std::min(1 + (rules_found / attributes), kMostWorkLift));
    if (!basis.truncated) {
      rules_ = std::move(basis.rules);
      ++rounds_;
      return true;
    }
  }
  pause(rules_found);
  return false;
}

/// Tested ever more seldom, and the sooner the fuller the positives are.
bool EnvelopeGuess::seems_endless() {
  if (rounds_ < kRoundsPerLackingAttribute * teacher_.least_lacking() ||
      rounds_ < last_test_ + std::max(last_test_ / 2, kLeastRoundsBetweenTests)) {
    return false;
  }
  last_test_ = rounds_;
  return long_rules_hold_by_chance(evidence_, questioner_, random_);
}

void EnvelopeGuess::pause(std::size_t rules_found) {
  resumes_at_ = 2 * std::max(rules_found, evidence_.attributes());
}

}  // namespace querist::horn
