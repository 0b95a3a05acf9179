#include "querist/learner/partial/report.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/simplify.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/notation.h"

namespace querist::partial {
namespace {

std::vector<Constraint> constraints_in(const Outcome& outcome, const KnownCombinations& known) {
  std::vector<Constraint> constraints = annotated({outcome.forbidden}, true);
  for (const Conjunction& guess : outcome.guessed) constraints.push_back({guess});
  return simplified(std::move(constraints), known.schema());
}

Guarantee guarantee_of_covering(const KnownCombinations& known, const Covering& covering) {
  Guarantee guarantee{.assumes = {kEveryAnswerIsRight}};
  const std::size_t strength = covering.strength_reached();
  if (strength == 0 || !known.avoided().empty()) {
    guarantee.statement = "More rules may hold.";
    return guarantee;
  }
  const auto features = static_cast<std::size_t>(std::ranges::count_if(
      known.schema(), [](const Feature& feature) { return feature.value_count() > 1; }));
  const bool is_all = strength >= features;
  guarantee.kind = is_all && !covering.skips_values() ? GuaranteeKind::kProved  //
                                                      : GuaranteeKind::kTested;
  guarantee.statement =
      is_all ? "No rule is missing."
             : fmt::format(
                   "No rule about {}{} is missing: each such combination that these rules allow "
                   "got a yes. A rule about more features at once could be.",
                   strength == 1 ? "" : "up to ", counted(strength, "feature"));
  if (covering.skips_values()) {
    guarantee.assumes.emplace_back(
        "any further rule about a number or a scale says \"at least\" or \"at most\"");
  } else {
    guarantee.strength = strength;
  }
  return guarantee;
}

}  // namespace

Result result_of(const Outcome& outcome, const KnownCombinations& known, const Covering& covering) {
  Result result{.learner = "constraints"};
  result.learned_constraints = {constraints_in(outcome, known)};
  const auto words = [&](const Conjunction& combination) {
    return phrase_of(combination.conditions, known.schema(), "and");
  };
  if (outcome.contradicted) {
    result.status = Status::kInconsistent;
    result.notes.push_back(fmt::format("One answer allows {}, and others rule that out.",
                                       words(*outcome.contradicted)));
    return result;
  }
  result.guarantee = guarantee_of_covering(known, covering);
  for (const Conjunction& open : known.avoided()) {
    result.notes.push_back(fmt::format("It is open whether {} can occur.", words(open)));
  }
  if (!outcome.is_finished) return result;
  if (outcome.is_certified) {
    result.guarantee = {.kind = GuaranteeKind::kProved,
                        .statement = "The oracle certified these constraints.",
                        .strength = result.guarantee.strength};
  }
  if (!known.avoided().empty()) {
    result.status = Status::kUndetermined;
  } else {
    const bool is_proved = result.guarantee.kind == GuaranteeKind::kProved;
    result.status = is_proved ? Status::kExact : Status::kApproximate;
  }
  return result;
}

}  // namespace querist::partial
