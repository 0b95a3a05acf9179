#include "querist/logic/form.h"

#include <fmt/format.h>

#include "querist/logic/constraints/conversion.h"
#include "querist/logic/error.h"
#include "querist/logic/horn/short_rules.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

std::string brief_text_of(const HornTheory& theory, const Schema& schema) {
  constexpr std::size_t kMostRules = 3;
  if (theory.empty() || theory.size() > kMostRules) {
    return "a hypothesis of " + counted(theory.size(), "rule");
  }
  std::vector<std::string> rules;
  for (const Rule& rule : theory) rules.push_back(to_text(rule, schema));
  return fmt::to_string(fmt::join(rules, "; "));
}

std::string brief_text_of(const Conjunction& conjunction, const Schema& schema) {
  return to_text(conjunction, schema);
}

std::string brief_text_of(const Constraints& constraints, const Schema& schema) {
  const std::vector<Conjunction>& forbidden = constraints.forbidden;
  return forbidden.size() == 1 ? "never: " + to_text(forbidden.front(), schema)
                               : "a hypothesis of " + counted(forbidden.size(), "constraint");
}

bool is_proved(const Result& result) {
  return result.status == Status::kExact && result.guarantee.kind == GuaranteeKind::kProved;
}

std::vector<Constraint> forbidden_in(const RuleFindings& found, const Result& result) {
  // Every JSON result pays for this, and shortening is quadratic.
  constexpr std::size_t kMostShortenedForJson = 2000;
  std::vector<LearnedRule> rules;
  if (found.rules.size() > kMostShortenedForJson) {
    rules = found.rules;
  } else {
    for (const ShortRule& each : short_rules(found, result)) {
      rules.push_back(
          {each.rule, each.certain, {}, each.source != nullptr ? each.source->note : ""});
    }
  }
  for (LearnedRule& each : rules) each.certain = each.certain || is_proved(result);
  return rules.empty() ? std::vector<Constraint>()
                       : constraints_of(rules, result.schema, declared_features(result));
}

std::vector<Constraint> forbidden_in(const ConceptFindings& found, const Result& result) {
  if (found.language != Language::kUnbiased) {
    return annotated(constraints_of(found.specific.value_or(Conjunction::nothing()), result.schema),
                     is_proved(result) && result.guarantee.assumes.empty());
  }
  std::vector<Constraint> refused;
  for (const Instance& negative : found.negatives) {
    if (!negative.is_complete()) continue;
    refused.push_back(
        {generalised(Conjunction::nothing(), negative, result.schema, Language::kConjunctions),
         is_proved(result)});
  }
  return refused;
}

std::vector<Constraint> forbidden_in(const LearnedConstraints& found, const Result& /*result*/) {
  return found.constraints;
}

}  // namespace

std::string_view name_of(Form form) {
  switch (form) {
    case Form::kRules: return "rules";
    case Form::kConcept: return "concept";
    case Form::kConstraints: break;
  }
  return "constraints";
}

Form form_of(const Hypothesis& hypothesis) { return kForms.at(hypothesis.index()); }

Form form_of(const Result& result) { return kForms.at(result.findings.index()); }

std::size_t size_of(const Hypothesis& hypothesis) {
  return std::visit(ByForm{[](const HornTheory& rules) { return rules.size(); },
                           [](const Conjunction& each) { return each.conditions.size(); },
                           [](const Constraints& all) { return all.forbidden.size(); }},
                    hypothesis);
}

HornTheory rules_of(const Hypothesis& hypothesis, const Schema& schema) {
  return std::visit(
      ByForm{[](const HornTheory& rules) { return rules; },
             [&](const Conjunction& conjunction) {
               return as_horn_theory(normalised(conjunction, schema), schema.size());
             },
             [](const Constraints&) -> HornTheory {
               throw InputError("these are constraints, where rules or a concept were expected");
             }},
      hypothesis);
}

std::string brief_text(const Hypothesis& hypothesis, const Schema& schema) {
  return std::visit([&](const auto& form) { return brief_text_of(form, schema); }, hypothesis);
}

std::vector<Constraint> constraints_of(const Result& result) {
  return std::visit([&](const auto& found) { return forbidden_in(found, result); },
                    result.findings);
}

Constraints constraints_of(const Hypothesis& hypothesis, const Schema& schema,
                           const Schema& declared) {
  if (!declared.empty()) return constraints_of(rules_of(hypothesis, schema), schema, declared);
  return std::visit(
      ByForm{[&](const HornTheory& rules) { return constraints_of(rules, schema, schema); },
             [&](const Conjunction& conjunction) {
               return constraints_of(normalised(conjunction, schema), schema);
             },
             [](const Constraints& constraints) { return constraints; }},
      hypothesis);
}

}  // namespace querist
