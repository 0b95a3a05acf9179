#include "querist/learner/exploration/report.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/notation.h"

namespace querist::exploration {
namespace {

/// Without those that were confirmed later on, and with one rule for each premise.
HornTheory still_open(const Exploration& state) {
  HornTheory open;
  for (const Rule& rule : state.open) {
    if (state.known.rules().entails(rule)) continue;
    const auto same = std::ranges::find(open, rule.premise, &Rule::premise);
    if (same == open.end()) {
      open.push_back(rule);
    } else if (rule.impossible) {
      *same = rule;
    } else if (!same->impossible) {
      same->conclusion |= rule.conclusion;
    }
  }
  return open;
}

void conclude(const RuleFindings& findings, Result& result) {
  const bool all_certain = std::ranges::all_of(findings.rules, &LearnedRule::certain);
  if (!findings.open_rules.empty()) {
    result.status = Status::kUndetermined;
    result.guarantee.statement =
        fmt::format("These rules were {}, but the oracle could not tell about {}.",
                    all_certain ? "confirmed" : "confirmed or tested",
                    counted(findings.open_rules.size(), "more rule"));
  } else if (all_certain) {
    result.status = Status::kExact;
    result.guarantee = {.kind = GuaranteeKind::kProved,
                        .statement =
                            "These rules always hold, and each if-then rule that does not follow "
                            "from them has a counterexample."};
  } else {
    result.status = Status::kApproximate;
    result.guarantee = {
        .kind = GuaranteeKind::kTested,
        .statement =
            "Each rule that does not follow from these has a counterexample; for some of "
            "these the oracle searched and found none, which is no proof."};
  }
  if (findings.witnesses.empty()) {
    result.guarantee.assumes = {"the target is Horn; if not, these are just its Horn rules"};
  } else {
    result.status = Status::kEnvelope;
  }
}

}  // namespace

Result result_of(const Exploration& state) {
  const HornTheory& certain = state.known.rules().rules();
  HornTheory theory = certain;
  theory.insert(theory.end(), state.tested.begin(), state.tested.end());
  RuleFindings findings = rule_findings(theory, certain);
  findings.open_rules = still_open(state);
  findings.witnesses = state.witnesses;

  Result result{.learner = "exploration"};
  if (state.conflict) {
    result.status = Status::kInconsistent;
    result.conflict = {state.conflict->positive};
    result.conflict_rules = state.conflict->rules;
  } else if (!state.twins.empty()) {
    result.status = Status::kInconsistent;
    result.conflict = state.twins;
  } else if (state.is_finished) {
    conclude(findings, result);
  } else {
    result.guarantee.statement = "The rules marked as certain were confirmed, and more may hold.";
  }
  result.findings = std::move(findings);
  return result;
}

}  // namespace querist::exploration
