#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "querist/logic/hypothesis.h"
#include "querist/logic/result.h"

// The forms that a hypothesis can take. `Hypothesis` and `Result::findings` hold two of them, and
// must never get a third alternative, since outside programs visit them. So ask here, not there.
namespace querist {

enum class Form : std::uint8_t { kRules, kConcept, kConstraints };

inline constexpr std::array kForms = {Form::kRules, Form::kConcept, Form::kConstraints};

/// "rules", "concept" or "constraints".
std::string_view name_of(Form form);

Form form_of(const Hypothesis& hypothesis);
Form form_of(const Result& result);

/// Calls `visitor` with the RuleFindings, the ConceptFindings or the LearnedConstraints of a
/// result.
template <typename SomeResult, typename Visitor>
decltype(auto) visit_findings(SomeResult& result, const Visitor& visitor) {
  if (result.learned_constraints) return visitor(*result.learned_constraints);
  return std::visit(visitor, result.findings);
}

/// The result's findings if they are of this type, and otherwise null.
template <typename Findings, typename SomeResult>
auto* findings_if(SomeResult& result) {
  return result.learned_constraints ? nullptr : std::get_if<Findings>(&result.findings);
}

/// A visitor made of one lambda for each form, so that a new form cannot be overlooked.
template <typename... Cases>
struct ByForm : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
ByForm(Cases...) -> ByForm<Cases...>;

/// Its rules, or its conditions.
std::size_t size_of(const Hypothesis& hypothesis);

/// The rules with the same positives, over a Boolean schema.
HornTheory rules_of(const Hypothesis& hypothesis, const Schema& schema);

/// For a message: the hypothesis itself where it is short, and otherwise its size.
std::string brief_text(const Hypothesis& hypothesis, const Schema& schema);

/// Just what the result forbids, over declared_features() and with no tautology. A concept stands
/// for its S; a list of examples forbids its negatives.
std::vector<Constraint> constraints_of(const Result& result);

/// The same for a hypothesis over `schema`; `declared` is as in a Result.
Constraints constraints_of(const Hypothesis& hypothesis, const Schema& schema,
                           const Schema& declared = {});

/// The user's own features, whether or not the learner saw them scaled.
inline const Schema& declared_features(const Result& result) {
  return result.declared.empty() ? result.schema : result.declared;
}

}  // namespace querist
