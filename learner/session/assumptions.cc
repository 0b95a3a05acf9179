#include "querist/learner/session/assumptions.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/bounds/exact_number.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

void allow_for_wrong_answers(Result& result, const SessionSetup& setup, const AnswerLog& log,
                             const Memory& memory) {
  Guarantee& guarantee = result.guarantee;
  if (!setup.repeat_confidence) {
    if (std::ranges::count(guarantee.assumes, kEveryAnswerIsRight) == 0) {
      guarantee.assumes.emplace_back(kEveryAnswerIsRight);
    }
    if (!log.shows_noise()) return;
    if (result.status == Status::kExact) result.status = Status::kApproximate;
    guarantee.kind = GuaranteeKind::kNone;
    guarantee.pac.reset();
    guarantee.statement =
        "The oracle has given one question both answers, so others may be wrong too; --repeat "
        "guards against that.";
    return;
  }
  guarantee.kind = GuaranteeKind::kTested;
  guarantee.assumes.push_back(
      fmt::format("answers go wrong independently, at most {:.2g}% of the time ({})",
                  100 * memory.noise(), setup.assumed_noise ? "given" : "estimated"));
  guarantee.statement +=
      fmt::format("{}Questions were repeated until all labels are right with {:g}% confidence.",
                  guarantee.statement.empty() ? "" : " ", 100 * *setup.repeat_confidence);
}

/// What an oracle brings along, such as the order of thresholds, is not the user's claim.
bool has_own_background(const SessionSetup& setup) {
  const auto brings_it_all = [&](const std::optional<Oracle>& oracle) {
    return oracle && oracle->description.background.size() >= setup.background.size();
  };
  if (!setup.background_constraints.forbidden.empty()) return true;
  return !setup.background.empty() && !brings_it_all(setup.membership) &&
         !brings_it_all(setup.equivalence);
}

/// A measurement can fall between two values, where the learner sees no room for a threshold.
void assume_no_other_fractions(Result& result) {
  const auto is_fraction = [](const std::string& value) {
    const auto number = exact_number(value);
    return number && number->get_den() != 1;
  };
  for (const Feature& feature : result.schema) {
    if (!feature.is_ordered() || std::ranges::none_of(feature.values, is_fraction)) continue;
    result.guarantee.assumes.push_back(fmt::format(
        "{} takes just its {} known values", quoted_name(feature.name), feature.values.size()));
  }
}

}  // namespace

void add_assumptions(Result& result, const SessionSetup& setup, const AnswerLog& log,
                     const Memory& memory) {
  std::vector<std::string>& assumes = result.guarantee.assumes;
  if (result.guarantee.kind == GuaranteeKind::kNone) return;
  const bool may_err = setup.membership && !setup.membership->description.is_reliable;
  // A verdict of "holds" makes up for whatever was wrong before it, unless it excuses a negative.
  if (result.learned_constraints ? memory.certified_constraints() : memory.has_certificate()) {
    if (may_err && result.status == Status::kEnvelope) {
      assumes.emplace_back(
          setup.repeat_confidence
              ? "the witnesses' labels are right"
              : "the witnesses' labels are right (--repeat guards against errors)");
    }
    return;
  }
  const bool has_oracle = setup.membership || setup.equivalence || setup.implication;
  if (has_oracle && !setup.examples.empty()) assumes.emplace_back("the given examples are right");
  if (has_own_background(setup)) assumes.emplace_back("the background rules hold");
  assume_no_other_fractions(result);
  const auto* found = std::get_if<ConceptFindings>(&result.findings);
  if (may_err && (found == nullptr || found->tolerance == 0)) {
    allow_for_wrong_answers(result, setup, log, memory);
  }
}

}  // namespace querist
