#include "querist/dialogue/rule_interview.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "querist/learner/equivalence/characteristic_models.h"
#include "querist/logic/canonical_basis.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

/// Whether `x` is a model that is no intersection of larger ones.
bool is_characteristic(const AttributeSet& x, const ClosureIndex& rules) {
  if (rules.close(x) != x) return false;
  std::optional<AttributeSet> meet;
  for (const std::size_t attribute : ~x) {
    if (const auto larger = rules.close(x.with(attribute))) meet = meet ? *meet & *larger : *larger;
  }
  return meet != x;
}

/// A positive with unknown values can refute rules together, and leave open which one is wrong.
bool shows_the_wrong_rule(const Example& example, const HornTheory& rules) {
  return example.label == Label::kNegative || std::ranges::any_of(rules, [&](const Rule& rule) {
           return classify(rule, example.instance) == Label::kNegative;
         });
}

HornTheory suspects_first(HornTheory rules, const Example& positive) {
  std::ranges::stable_partition(rules, [&](const Rule& rule) {
    return rule.is_broken_by(positive.instance.true_attributes());
  });
  return rules;
}

std::string soundness_words(const HornTheory& rules, std::size_t open_rules,
                            std::optional<std::size_t> probes) {
  if (rules.empty()) return "No rule was found.";
  if (open_rules == 0) return "Every rule is confirmed.";
  if (probes == 0) return "The rules were not tested.";
  if (probes) {
    return fmt::format("The rules were only tested, on {} that they forbid.",
                       counted(*probes, "case"));
  }
  return fmt::format("The person could not confirm {}.", counted(open_rules, "rule"));
}

}  // namespace

Judgement RuleInterview::check(const Hypothesis& hypothesis, const Excusal& excused) {
  const tester::TestedHypothesis tested(known_, hypothesis, excused, /*strict=*/false);
  const auto& as_offered = std::get<HornTheory>(hypothesis);
  const HornTheory rules = shortened(canonical_basis(as_offered));
  std::optional<Example> found = tested.known_counterexample();
  std::optional<std::size_t> probes;
  if (context_.implication != nullptr) {
    if (!found) found = put_rules(rules);
    if (found && !shows_the_wrong_rule(*found, as_offered)) {
      if (auto clearer = put_rules(suspects_first(as_offered, *found))) found = std::move(clearer);
    }
  } else if (!found) {
    const Cases forbidden = put_cases(tested, probes_.thorough(tested), {});
    found = forbidden.counterexample;
    probes = forbidden.passed;
  }
  if (found) return {Verdict::kRefuted, std::move(found)};

  Cases allowed = put_allowed_cases(tested);
  if (allowed.counterexample) return {Verdict::kRefuted, std::move(allowed.counterexample)};

  const auto open_rules = static_cast<std::size_t>(std::ranges::count_if(
      rules, [&](const Rule& rule) { return !entails(context_.certain_rules, rule); }));
  if (!allowed.is_complete && allowed.passed == 0) {
    return {Verdict::kUnknown, std::nullopt,
            Guarantee{.statement = soundness_words(rules, open_rules, probes) +
                                   " No case was answered that could show a missing rule."}};
  }
  const bool is_proved = open_rules == 0 && allowed.is_complete;
  Guarantee guarantee{.kind = is_proved ? GuaranteeKind::kProved : GuaranteeKind::kTested};
  if (!tested.has_witness()) guarantee.assumes.emplace_back("the target is Horn");
  guarantee.statement = fmt::format(
      "{} {}", soundness_words(rules, open_rules, probes),
      allowed.is_complete
          ? "No rule is missing: every case that could show one got a yes."
          : fmt::format("That no rule is missing was only tested, on {} that the rules allow.",
                        counted(allowed.passed, "case")));
  return {is_proved ? Verdict::kHolds : Verdict::kNoneFound, std::nullopt, std::move(guarantee)};
}

std::optional<Example> RuleInterview::put_rules(const HornTheory& rules) {
  for (const Rule& whole : rules) {
    const bool is_new = seen_.insert(whole).second;
    if (entails(context_.certain_rules, whole)) {
      if (is_new && std::ranges::count(context_.certain_rules, whole) == 0) ++context_.deduced;
      continue;
    }
    HornTheory let_through = context_.certain_rules;
    let_through.insert(let_through.end(), doubted_.begin(), doubted_.end());
    if (entails(let_through, whole)) continue;

    Rule rule = whole;
    rule.conclusion -= *closure(context_.certain_rules, rule.premise);
    Judgement judgement = context_.implication->confirm(rule, {});
    known_.refresh();
    if (judgement.verdict == Verdict::kRefuted) return std::move(judgement.counterexample);
    if (judgement.verdict != Verdict::kHolds) doubted_.push_back(rule);
  }
  return std::nullopt;
}

// The cases since the last "no" are read off the answers, and not counted along the way, so that an
// undo does not start the count again.
RuleInterview::Cases RuleInterview::cases_so_far(const tester::TestedHypothesis& tested) {
  const ClosureIndex rules(tested.attributes(), *tested.rules());
  Cases cases;
  for (const Example& example : std::views::reverse(tested.context().examples)) {
    if (example.label == Label::kNegative) break;
    // Rows and counterexamples, which have names, were not chosen to test anything.
    if (!example.name.empty() || !example.instance.is_complete()) continue;
    if (!is_characteristic(example.instance.true_attributes(), rules)) continue;
    ++cases.tried;
    cases.passed += example.label == Label::kPositive ? 1 : 0;
  }
  return cases;
}

RuleInterview::Cases RuleInterview::put_allowed_cases(const tester::TestedHypothesis& tested) {
  if (!context_.pool.empty()) return put_allowed_rows(tested);
  tester::CharacteristicModels models(tested);
  Cases cases = put_cases(tested, [&] { return models.next(); }, cases_so_far(tested));
  cases.is_complete = cases.is_complete && !models.gave_up();
  return cases;
}

RuleInterview::Cases RuleInterview::put_allowed_rows(const tester::TestedHypothesis& tested) {
  auto row = context_.pool.begin();
  const auto next = [&]() -> std::optional<Instance> {
    row = std::find_if(row, context_.pool.end(), [&](const Example& each) {
      const Example* answer = known_.find(each.instance);
      // A negative that is known by now was excused.
      return (answer == nullptr || answer->label != Label::kNegative) &&
             classify(*tested.rules(), each.instance) == Label::kPositive;
    });
    if (row == context_.pool.end()) return std::nullopt;
    return (row++)->instance;
  };
  Cases cases = put_cases(tested, next, {});
  cases.is_complete = false;  // A missing rule may show only outside the pool.
  return cases;
}

RuleInterview::Cases RuleInterview::put_cases(const tester::TestedHypothesis& tested,
                                              const tester::Candidates& next, Cases so_far) {
  Cases cases = std::move(so_far);
  if (context_.equivalence_cases == nullptr) return cases;
  std::size_t untold = 0;
  std::unordered_set<Instance> offered;
  while (const std::optional<Instance> instance = next()) {
    if (!offered.insert(*instance).second) continue;
    if (known_.find(*instance) == nullptr) {
      if (cases.tried >= most_cases_) return cases;
      ++cases.tried;
      context_.equivalence_cases->classify({&*instance, 1}, {});
      known_.refresh();
    }
    const Example* answer = known_.find(*instance);  // None for a case outside the pool.
    if (answer != nullptr && tested.errs_on(*answer)) return {.counterexample = *answer};
    ++(answer == nullptr || answer->label == Label::kUnknown ? untold : cases.passed);
  }
  cases.is_complete = untold == 0;
  return cases;
}

}  // namespace querist
