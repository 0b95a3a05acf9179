#include "querist/learner/constraints/partial/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/simplify.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/notation.h"

namespace querist::partial {
namespace {

std::vector<Constraint> constraints_in(const RunSoFar& outcome, KnownCombinations& known,
                                       const QuestionStyle& style) {
  std::vector<Constraint> constraints = annotated({outcome.forbidden}, true);
  for (const Conjunction& guess : outcome.guessed) {
    if (known.answers_against(guess) == 0) constraints.push_back({guess});
  }
  constraints = simplified(std::move(constraints), known.schema());
  for (Constraint& constraint : constraints) {
    if (style.confirms_whole) constraint.certain = known.confirmations_of(constraint.never) > 0;
  }
  return constraints;
}

/// "A, B and C".
std::string names_of(const std::vector<std::size_t>& features, const Schema& schema) {
  std::string names;
  for (const std::size_t feature : features) {
    if (!names.empty()) names += feature == features.back() ? " and " : ", ";
    names += quoted_name(schema[feature].name);
  }
  return names;
}

/// Gives `result` its guarantee, and a note on each thing that was not asked.
void say_what_was_asked(Result& result, const Schema& schema, const Covering& covering) {
  const std::size_t strength = covering.strength_reached();
  const std::vector<std::size_t> skipping = covering.skipping_features();
  Guarantee& guarantee = result.guarantee = {.assumes = {kEveryAnswerIsRight}};
  if (strength == 0) {
    guarantee.statement = "More rules may hold.";
    return;
  }
  if (!skipping.empty()) {
    result.notes.push_back(fmt::format(
        "Of {}, only the least and the greatest allowed values were sure to be asked. A rule about "
        "a band in the middle could be missing.",
        names_of(skipping, schema)));
  }
  for (const std::vector<std::size_t>& gap : covering.gaps()) {
    if (gap.size() > strength) continue;
    result.notes.push_back(fmt::format(
        "Not all values of {} were asked{}. A further rule on {} could be missing.",
        names_of(gap, schema), gap.size() > 1 ? " together" : "", gap.size() > 1 ? "them" : "it"));
  }
  const bool is_whole = result.notes.empty();
  const bool is_all = std::cmp_greater_equal(
      strength,
      std::ranges::count_if(schema, [](const Feature& f) { return f.value_count() > 1; }));
  if (!is_all) {
    result.notes.push_back(fmt::format(
        "Combinations of {} or more features were not gone through. A rule about so many at once "
        "could be missing.",
        strength + 1));
  }
  guarantee.kind = is_all && is_whole ? GuaranteeKind::kProved : GuaranteeKind::kTested;
  if (is_whole) guarantee.strength = strength;
  guarantee.statement =
      is_all && is_whole
          ? "No rule is missing."
          : fmt::format(
                "Each {} that these rules allow got a yes{}.",
                strength == 1 ? "value" : fmt::format("combination of up to {} values", strength),
                is_whole ? "" : ", but for those noted as open or not asked");
}

}  // namespace

Result result_of(const RunSoFar& outcome, KnownCombinations& known, const Covering& covering,
                 const QuestionStyle& style) {
  Result result{.learner = "constraints"};
  result.findings = LearnedConstraints{constraints_in(outcome, known, style)};
  const auto words = [&](const Conjunction& combination) {
    return combination.relations.empty() ? phrase_of(combination.conditions, known.schema(), "and")
                                         : combination_text(combination, known.schema());
  };
  if (outcome.contradicted) {
    result.status = Status::kInconsistent;
    result.notes.push_back(
        fmt::format("The answers disagree on whether {} can occur.", words(*outcome.contradicted)));
    return result;
  }
  for (const Conjunction& open : known.avoided()) {
    if (known.implied(open) == Label::kNegative) continue;
    result.notes.push_back(fmt::format("It is open whether {} can occur.", words(open)));
  }
  const bool has_open = !result.notes.empty();
  say_what_was_asked(result, known.schema(), covering);
  if (!outcome.is_finished) return result;
  if (outcome.is_certified) {
    result.notes.clear();
    result.guarantee = {.kind = GuaranteeKind::kProved,
                        .statement = "The oracle certified these constraints.",
                        .strength = result.guarantee.strength};
  }
  const std::vector<Constraint>& found = learned_constraints(result).constraints;
  if (has_open || (!outcome.is_certified && !std::ranges::all_of(found, &Constraint::certain))) {
    result.status = Status::kUndetermined;
  } else {
    const bool is_proved = result.guarantee.kind == GuaranteeKind::kProved;
    result.status = is_proved ? Status::kExact : Status::kApproximate;
  }
  return result;
}

}  // namespace querist::partial
