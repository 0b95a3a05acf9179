#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "querist/logic/hypothesis.h"
#include "querist/logic/result.h"

namespace querist {

/// In the order of the alternatives of Hypothesis and of Result::findings.
enum class Form : std::uint8_t { kRules, kConcept, kConstraints };

inline constexpr std::array kForms = {Form::kRules, Form::kConcept, Form::kConstraints};

/// "rules", "concept" or "constraints".
std::string_view name_of(Form form);

Form form_of(const Hypothesis& hypothesis);
Form form_of(const Result& result);

/// The result's findings if they are of this type, and otherwise null.
template <typename Findings, typename SomeResult>
auto* findings_if(SomeResult& result) {
  return std::get_if<Findings>(&result.findings);
}

/// A visitor made of one lambda for each form, so that a new form cannot be overlooked.
template <typename... Cases>
struct ByForm : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
ByForm(Cases...) -> ByForm<Cases...>;

/// Its rules, conditions or constraints.
std::size_t size_of(const Hypothesis& hypothesis);

/// The rules with the same positives, over a Boolean schema. Throws InputError for constraints.
HornTheory rules_of(const Hypothesis& hypothesis, const Schema& schema);

/// For a message: the hypothesis itself where it is short, and otherwise its size.
std::string brief_text(const Hypothesis& hypothesis, const Schema& schema);

/// Just what the result forbids, over declared_features() and with no tautology. A concept stands
/// for its S; a list of examples forbids its negatives.
std::vector<Constraint> constraints_of(const Result& result);

/// The same for a hypothesis over `schema`; `declared` is as in a Result.
Constraints constraints_of(const Hypothesis& hypothesis, const Schema& schema,
                           const Schema& declared = {});

}  // namespace querist
