#include "querist/logic/form.h"

namespace querist {

std::string_view name_of(Form form) {
  switch (form) {
    case Form::kRules: return "rules";
    case Form::kConcept: return "concept";
    case Form::kConstraints: break;
  }
  return "constraints";
}

Form form_of(const Hypothesis& hypothesis) {
  return std::visit(ByForm{[](const HornTheory&) { return Form::kRules; },
                           [](const Conjunction&) { return Form::kConcept; }},
                    hypothesis);
}

Form form_of(const Result& result) {
  return visit_findings(result,
                        ByForm{[](const RuleFindings&) { return Form::kRules; },
                               [](const ConceptFindings&) { return Form::kConcept; },
                               [](const LearnedConstraints&) { return Form::kConstraints; }});
}

}  // namespace querist
