#include "querist/learner/equivalence/assurance.h"

#include <fmt/core.h>

#include "querist/logic/notation.h"

namespace querist::tester {
namespace {

std::string as_percent(double share) { return fmt::format("{:.10g}%", share * 100); }

std::string what_was_proved(const Trial& trial, const SearchRecord& search) {
  if (search.models_proved && trial.has_witness()) {
    return "It is proved that no Horn rule is missing, and only tested that each rule holds";
  }
  if (search.models_proved) {
    return "If the target is Horn, all that these rules allow is proved positive; the rest is only "
           "tested";
  }
  return search.models_capped
             ? "Not every characteristic model was answered, so all of this is only tested"
             : "All of this is only tested";
}

}  // namespace

Guarantee sampled_guarantee(const Trial& trial, const TestPlan& plan, const SearchRecord& search,
                            const Sampler& sampler, const SampleOutcome& sample, std::size_t size) {
  Guarantee guarantee{.kind = GuaranteeKind::kTested};
  if (search.models_proved && !trial.has_witness()) {
    guarantee.assumes.emplace_back("the target is Horn");
  }
  const std::string probes = search.probes == 0 ? "" : counted(search.probes, "probe") + " and ";
  std::string bound;
  if (sample.excused > 0) {
    bound = fmt::format("; no error bound is claimed, since the rules allow {} of the sample",
                        counted(sample.excused, "negative"));
  } else if (sample.answered < size) {
    bound = "; no error bound is claimed, since the oracle too often could not tell";
  } else {
    guarantee.pac = PacBound{plan.epsilon, plan.delta, sampler.name};
    if (sample.unknown > 0) guarantee.assumes.emplace_back("\"cannot tell\" is never an error");
    bound = fmt::format(": with {} confidence, the result is wrong on at most {} of {}",
                        as_percent(1 - plan.delta), as_percent(plan.epsilon), sampler.phrase);
    if (search.accepts_little) {
      bound += ", which says little, as it allows fewer than that (try --distribution border)";
    }
  }
  guarantee.statement = fmt::format("{}, by {}a sample of {}{}.", what_was_proved(trial, search),
                                    probes, sample.answered, bound);
  return guarantee;
}

Guarantee exhaustive_guarantee(const Trial& trial, std::size_t answered, bool is_complete) {
  if (!is_complete) {
    return {.kind = GuaranteeKind::kTested,
            .statement = fmt::format("Every instance was asked, but the oracle could not tell on "
                                     "some, so the result is checked only on the other {}.",
                                     answered)};
  }
  return {.kind = GuaranteeKind::kProved,
          .statement = fmt::format(
              "Proved by the answers to all {}{}.", counted(answered, "instance"),
              trial.context().certain_rules.empty() ? "" : " that the known rules allow")};
}

Guarantee no_positive_guarantee(std::size_t asked) {
  return {.statement = fmt::format("No positive was found among {}, which does not show that there "
                                   "is none: give one that works in --examples.",
                                   counted(asked, "instance"))};
}

}  // namespace querist::tester
