#include "querist/learner/session/assumptions.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/bounds/exact_number.h"
#include "querist/logic/canonical_basis.h"
#include "querist/logic/form.h"
#include "querist/logic/horn/closure_index.h"
#include "querist/logic/notation.h"
#include "querist/logic/setting_names.h"

namespace querist {
namespace {

constexpr const char* kMostRunsAreRight = "what most runs of a case said is right";

/// For where the oracle has been seen to err, and nothing guards against that.
void withdraw_guarantee(Result& result, std::string_view remedy) {
  if (result.status == Status::kExact) result.status = Status::kApproximate;
  result.guarantee = {
      .statement = fmt::format(
          "The oracle has given one question both answers, so others may be wrong too; {} "
          "guards against that.",
          remedy)};
}

void allow_for_wavering(Result& result, const Wavering& wavering) {
  if (result.status == Status::kExact) result.status = Status::kApproximate;
  if (result.guarantee.kind == GuaranteeKind::kProved)
    result.guarantee.kind = GuaranteeKind::kTested;
  result.guarantee.assumes.emplace_back(kMostRunsAreRight);
  result.notes.push_back(
      fmt::format("The answers waver: the same case has both worked and failed, and {} outvoted. "
                  "So each {} was "
                  "repeated until it led by {}. With {}, the result states a confidence.",
                  counted(wavering.outvoted, "run was", "runs were"),
                  wavering.lead_of_yes > 1 ? "answer" : "refusal", wavering.lead_of_no,
                  setting_names().repeat));
}

void allow_for_wrong_answers(Result& result, const SessionSetup& setup, const AnswerLog& log,
                             const Memory& memory) {
  Guarantee& guarantee = result.guarantee;
  // An oracle that tests says so where it has asked its own questions just once.
  const bool verdict_trusts_answers =
      std::ranges::count(guarantee.assumes, kEveryAnswerIsRight) > 0;
  if (setup.repeat_confidence && !verdict_trusts_answers) {
    const bool had_none = guarantee.kind == GuaranteeKind::kNone;
    const bool holds = memory.repetition().qualify(guarantee, log, "");
    if (had_none) guarantee.kind = GuaranteeKind::kNone;
    if (!holds && result.status == Status::kExact) result.status = Status::kApproximate;
  } else if (log.shows_noise() && !verdict_trusts_answers &&
             setup.membership->description.needs_controls) {
    allow_for_wavering(result, Wavering(log));
  } else if (log.shows_noise()) {
    withdraw_guarantee(result, setup.repeat_confidence
                                   ? fmt::format("{}, where the sampling is served,",
                                                 setting_names().repeat_in_sampling)
                                   : std::string(setting_names().repeat));
  } else if (!verdict_trusts_answers) {
    guarantee.assumes.emplace_back(kEveryAnswerIsRight);
  }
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

  const bool may_err = setup.membership && !setup.membership->description.is_reliable;
  const auto* found = findings_if<ConceptFindings>(result);
  const bool trusts_answers = may_err && (found == nullptr || found->tolerance == 0);
  const bool is_certified = form_of(result) == Form::kConstraints ? memory.certified_constraints()
                                                                  : memory.has_certificate();
  if (result.guarantee.kind == GuaranteeKind::kNone) {
    // Even so it may say what follows from the answers.
    if (trusts_answers && !is_certified && !result.guarantee.assumes.empty()) {
      allow_for_wrong_answers(result, setup, log, memory);
    }
    return;
  }
  // A verdict of "holds" makes up for whatever was wrong before it, unless it excuses a negative.
  if (is_certified) {
    if (may_err && result.status == Status::kEnvelope) {
      assumes.emplace_back(
          setup.repeat_confidence
              ? "the witnesses' labels are right"
              : fmt::format("the witnesses' labels are right ({} guards against errors)",
                            setting_names().repeat));
    }
    return;
  }
  const bool has_oracle = setup.membership || setup.equivalence || setup.implication;
  if (has_oracle && !setup.examples.empty()) assumes.emplace_back("the given examples are right");
  if (has_own_background(setup)) assumes.emplace_back("the background rules hold");
  assume_no_other_fractions(result);
  if (trusts_answers) allow_for_wrong_answers(result, setup, log, memory);
}

void keep_certain_only_what_is(Result& result, const Context& context, bool are_answers_in_doubt,
                               const Memory& memory) {
  if (form_of(result) == Form::kConstraints && are_answers_in_doubt &&
      !memory.certified_constraints()) {
    for (Constraint& constraint : learned_constraints(result).constraints) {
      const auto covers_it = [&](const Conjunction& given) {
        return subsumes(given, constraint.never);
      };
      constraint.certain = constraint.certain &&
                           std::ranges::any_of(context.certain_constraints.forbidden, covers_it);
    }
  }
  auto* found = findings_if<RuleFindings>(result);
  if (found == nullptr || result.guarantee.kind == GuaranteeKind::kProved ||
      memory.has_certificate())
    return;
  const ClosureIndex certain(context.schema.size(), context.certain_rules);
  bool has_changed = false;
  for (LearnedRule& learned : found->rules) {
    if (!learned.certain || certain.entails(learned.rule)) continue;
    learned.certain = false;
    has_changed = true;
  }
  if (has_changed) found->certain_rules = canonical_basis(context.certain_rules);
}

}  // namespace querist
