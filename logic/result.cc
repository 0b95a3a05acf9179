#include "querist/logic/result.h"

#include "querist/logic/canonical_basis.h"
#include "querist/logic/form.h"
#include "querist/logic/horn/closure_index.h"

namespace querist {

std::string_view name_of(Status status) {
  switch (status) {
    case Status::kExact: return "exact";
    case Status::kApproximate: return "approximate";
    case Status::kEnvelope: return "envelope";
    case Status::kUndetermined: return "undetermined";
    case Status::kStopped: return "stopped";
    case Status::kInconsistent: break;
  }
  return "inconsistent";
}

std::string_view name_of(GuaranteeKind kind) {
  if (kind == GuaranteeKind::kNone) return "none";
  return kind == GuaranteeKind::kTested ? "tested" : "proved";
}

std::string_view name_of(Voters voters) {
  if (voters == Voters::kAll) return "all";
  return voters == Voters::kSpecific ? "specific" : "none";
}

HornTheory RuleFindings::theory() const {
  HornTheory theory;
  theory.reserve(rules.size());
  for (const LearnedRule& learned : rules) theory.push_back(learned.rule);
  return theory;
}

Hypothesis hypothesis_of(const Result& result) {
  return std::visit(ByForm{[](const RuleFindings& found) -> Hypothesis { return found.theory(); },
                           [](const ConceptFindings& found) -> Hypothesis {
                             return found.specific.value_or(Conjunction::nothing());
                           },
                           [](const LearnedConstraints& found) -> Hypothesis {
                             return forbidden_by(found.constraints);
                           }},
                    result.findings);
}

RuleFindings rule_findings(const HornTheory& theory, const HornTheory& certain) {
  RuleFindings findings;
  if (theory.empty()) return findings;
  const ClosureIndex known(theory.front().premise.universe(), certain);
  bool all_certain = true;
  for (const Rule& rule : canonical_basis(theory)) {
    findings.rules.push_back({rule, known.entails(rule)});
    all_certain = all_certain && findings.rules.back().certain;
  }
  if (!all_certain) findings.certain_rules = canonical_basis(certain);
  return findings;
}

}  // namespace querist
