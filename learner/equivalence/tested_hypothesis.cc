#include "querist/learner/equivalence/tested_hypothesis.h"

#include <utility>

#include "querist/logic/form.h"

namespace querist::tester {

TestedHypothesis::TestedHypothesis(KnownAnswers& known, const Hypothesis& hypothesis,
                                   const Excusal& excused, bool strict)
    : known_(known),
      hypothesis_(hypothesis),
      excused_(excused.instances.begin(), excused.instances.end()),
      excuses_all_(excused.all || (!strict && !excused_.empty())) {
  known_.refresh();
  if (!is_boolean(context().schema)) return;
  rules_ = rules_of(hypothesis, context().schema);
  rules_->insert(rules_->end(), context().certain_rules.begin(), context().certain_rules.end());
}

std::optional<Example> TestedHypothesis::known_counterexample() const {
  std::optional<Example> best;
  for (const Example& example : context().examples) consider(example, best);
  return best;
}

std::optional<Example> TestedHypothesis::ask(std::span<const Instance> batch) {
  known_.ask(batch);
  std::optional<Example> best;
  for (const Instance& instance : batch) {
    if (const Example* answer = known_.find(instance)) consider(*answer, best);
  }
  return best;
}

bool TestedHypothesis::may_ask(const Instance& instance) const {
  return classify(context().certain_rules, instance) != Label::kNegative;
}

void TestedHypothesis::consider(const Example& example, std::optional<Example>& best) const {
  const auto rank = [](const Example& one) {
    return std::pair(one.label == Label::kNegative, one.instance.true_attributes().count());
  };
  if ((best && rank(*best) <= rank(example)) || !errs_on(example)) return;
  if (example.label == Label::kNegative) {
    // No rule can be drawn from a negative with unknown values.
    const bool is_of_use = example.instance.is_complete() || form_of(hypothesis_) != Form::kRules;
    if (!is_of_use || excused_.contains(example.instance)) return;
    if (excuses_all_ && rules_ &&
        known_.is_intersection_of_positives(example.instance.true_attributes())) {
      return;
    }
  }
  best = example;
}

}  // namespace querist::tester
