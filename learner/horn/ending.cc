#include "querist/learner/horn/ending.h"

#include <algorithm>

#include "querist/learner/horn/witness.h"
#include "querist/logic/canonical_basis.h"

namespace querist::horn {
namespace {

Guarantee guarantee_of(const Ending& ending, bool may_be_horn) {
  if (ending.guarantee && ending.verdict != Verdict::kRefuted) return *ending.guarantee;
  if (ending.verdict == Verdict::kHolds) {
    return {.kind = GuaranteeKind::kProved,
            .statement =
                may_be_horn
                    ? "The oracle certified that these rules are the target."
                    : "The oracle certified that these rules hold, and that no other rule does."};
  }
  if (ending.verdict == Verdict::kNoneFound) {
    return {
        .kind = GuaranteeKind::kTested,
        .statement = "The oracle searched for a counterexample and found none, which is no proof."};
  }
  return {.statement =
              "No case that got a yes breaks these rules, but nothing has confirmed them."};
}

std::optional<std::string> note_on(const Ending& ending, bool may_be_horn) {
  if (ending.is_unchecked) {
    return "These rules rest on examples alone, and one more yes could overturn any that is "
           "not certain. Give an oracle to settle them.";
  }
  if (ending.verdict == Verdict::kRefuted && !may_be_horn) {
    return "The oracle keeps returning a case that no if-then rule can reject, so rules may be "
           "missing. To find them all, it has to honour excusals: requests to pass over such a "
           "case.";
  }
  if (ending.verdict == Verdict::kRefuted) {
    return "The last counterexample has too many unknown values to show which rule is wrong.";
  }
  if (ending.verdict == Verdict::kUnknown && !ending.guarantee) {
    return "The oracle could not tell whether these rules are right.";
  }
  return std::nullopt;
}

/// The basis of the positives is canonical already, and may be too large to go over again.
RuleFindings findings_of_basis(const HornTheory& basis, const Evidence& evidence) {
  RuleFindings findings;
  for (const Rule& rule : basis) findings.rules.push_back({rule, evidence.certain().entails(rule)});
  if (!std::ranges::all_of(findings.rules, &LearnedRule::certain)) {
    findings.certain_rules = canonical_basis(evidence.certain().rules());
  }
  return findings;
}

}  // namespace

void conclude(const Ending& ending, const HornTheory& hypothesis, const Evidence& evidence,
              Result& result) {
  const bool may_be_horn = evidence.witnesses().empty();
  const bool holds = ending.verdict == Verdict::kHolds;
  const HornTheory& certain = evidence.context().certain_rules;
  RuleFindings findings = ending.is_unchecked
                              ? findings_of_basis(hypothesis, evidence)
                              : rule_findings(hypothesis, holds ? hypothesis : certain);
  findings.truncated = ending.is_truncated;
  findings.witnesses = clearest_witnesses(evidence);
  result.findings = std::move(findings);
  result.guarantee = guarantee_of(ending, may_be_horn);
  if (auto note = note_on(ending, may_be_horn)) result.notes.push_back(std::move(*note));

  if (!may_be_horn) {
    result.status = Status::kEnvelope;
  } else if (holds) {
    result.status = Status::kExact;
  } else {
    result.status =
        ending.verdict == Verdict::kNoneFound ? Status::kApproximate : Status::kUndetermined;
  }
}

}  // namespace querist::horn
