#include "querist/learner/equivalence/assurance.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "querist/logic/horn/closure_index.h"
#include "querist/logic/notation.h"
#include "querist/logic/setting_names.h"

namespace querist::tester {
namespace {

std::string as_percent(double share) { return fmt::format("{:.10g}%", share * 100); }

std::string what_was_proved(const TestedHypothesis& tested, const SearchRecord& search) {
  if (search.models_proved && tested.has_witness()) {
    return "It is proved that no if-then rule is missing, and only tested that each rule holds";
  }
  if (search.models_proved) {
    return "If the true rules are all of this if-then kind, everything that these allow works; "
           "that they forbid nothing that works is only tested";
  }
  return search.models_capped ? "Not all the instances that a proof needs were answered, so all of "
                                "this is only tested"
                              : "All of this is only tested";
}

/// A bound on the error over all instances says nothing where "nothing works" meets it too.
std::string rarity_warning(const TestedHypothesis& tested, const TestPlan& plan,
                           const SearchRecord& search, const Sampler& sampler) {
  constexpr std::size_t kMostNamed = 6;
  if (!search.rare_share) return "";
  const double share = *search.rare_share;
  std::string text = fmt::format(
      "Cases that work are rare, so the tests cannot show that the result allows most of them: it "
      "allows {} of {}, and may miss {} of what works. ",
      share == 0 ? "next to none" : fmt::format("about {:.2g}%", 100 * share), sampler.phrase,
      share == 0
          ? "nearly all"
          : fmt::format("up to {:.0f}%", std::floor(100 * plan.epsilon / (plan.epsilon + share))));
  if (!tested.has_witness()) {
    const auto positives =
        std::ranges::count(tested.context().examples, Label::kPositive, &Example::label);
    text += fmt::format("Of what it allows, all that was tried worked ({}). ",
                        counted(static_cast<std::uint64_t>(positives), "instance"));
  }
  if (search.never_seen.empty()) return text;
  const std::size_t named = std::min(search.never_seen.size(), kMostNamed);
  return text + fmt::format("Nothing has worked {1}{2}; if something does, give it in {0}. ",
                            setting_names().examples,
                            fmt::join(std::span(search.never_seen).first(named), ", or "),
                            named < search.never_seen.size()
                                ? fmt::format(", among {} such", search.never_seen.size())
                                : "");
}

}  // namespace

std::vector<std::string> never_seen(const TestedHypothesis& tested) {
  const AttributeSet none(tested.attributes());
  AttributeSet always = ~none;
  AttributeSet ever = none;
  for (const AttributeSet& positive : tested.known().positives()) {
    always &= positive;
    ever |= positive;
  }
  const ClosureIndex certain(tested.attributes(), tested.context().certain_rules);
  std::vector<std::string> phrases;
  for (std::size_t i = 0; i < tested.attributes(); ++i) {
    const std::string& name = tested.context().schema[i].name;
    if (!ever.contains(i) && certain.close(none.with(i))) phrases.push_back("with " + name);
    if (always.contains(i) && !certain.entails({none, none.with(i)}))
      phrases.push_back("without " + name);
  }
  return phrases;
}

Guarantee sampled_guarantee(const TestedHypothesis& tested, const TestPlan& plan,
                            const SearchRecord& search, const Sampler& sampler,
                            const SampleOutcome& sample, std::size_t size) {
  Guarantee guarantee{.kind = GuaranteeKind::kTested};
  if (search.models_proved && !tested.has_witness()) {
    guarantee.assumes.emplace_back("the target is Horn");
  }
  const std::string probes = search.probes == 0 ? "" : counted(search.probes, "probe") + " and ";
  std::string bound;
  if (sample.excused > 0) {
    bound = fmt::format("; no error bound is claimed, since the rules allow {} of the sample",
                        counted(sample.excused, "refused case"));
  } else if (sample.answered < size) {
    bound = "; no error bound is claimed, since the oracle too often could not tell";
  } else {
    guarantee.pac = PacBound{plan.epsilon, plan.delta, sampler.name};
    if (sample.unknown > 0) guarantee.assumes.emplace_back("\"cannot tell\" is never an error");
    bound = fmt::format(": with {} confidence, the result is wrong on at most {} of {}",
                        as_percent(1 - plan.delta), as_percent(plan.epsilon), sampler.phrase);
  }
  guarantee.statement =
      fmt::format("{}{}, by {}a sample of {}{}.", rarity_warning(tested, plan, search, sampler),
                  what_was_proved(tested, search), probes, sample.answered, bound);
  return guarantee;
}

Guarantee exhaustive_guarantee(const TestedHypothesis& tested, std::size_t answered,
                               bool is_complete) {
  if (!is_complete) {
    return {.kind = GuaranteeKind::kTested,
            .statement = fmt::format("Every instance was asked, but the oracle could not tell on "
                                     "some, so the result is checked only on the other {}.",
                                     answered)};
  }
  return {.kind = GuaranteeKind::kProved,
          .statement = fmt::format(
              "Proved by the answers to all {}{}.", counted(answered, "instance"),
              tested.context().certain_rules.empty() ? "" : " that the known rules allow")};
}

Guarantee no_positive_guarantee(std::size_t asked) {
  return {.statement =
              fmt::format("No case that works was found among {}, which does not show that there "
                          "is none: give one in {}.",
                          counted(asked, "instance"), setting_names().examples)};
}

}  // namespace querist::tester
