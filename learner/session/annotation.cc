#include "querist/learner/session/annotation.h"

#include <algorithm>
#include <unordered_set>

#include "querist/logic/form.h"

namespace querist {
namespace {

void add_unanswered(Result& result, const std::deque<Example>& examples) {
  std::unordered_set<Instance> open;
  for (const Example& example : examples) {
    if (example.label == Label::kUnknown) open.insert(example.instance);
  }
  if (open.empty()) return;
  for (const Example& example : examples) {
    if (example.label != Label::kUnknown) open.erase(example.instance);
  }
  for (const Example& example : examples) {
    if (open.erase(example.instance) > 0) result.unanswered.push_back(example.instance);
  }
}

void add_reasons(RuleFindings& found, const std::deque<Example>& examples) {
  std::vector<LearnedRule>& rules = found.rules;
  std::unordered_set<std::string> not_of_rules{""};
  for (const Witness& witness : found.witnesses) not_of_rules.insert(witness.negative.note);
  std::vector<const Example*> refusals;
  for (const Example& example : examples) {
    if (example.label == Label::kNegative && !not_of_rules.contains(example.note))
      refusals.push_back(&example);
  }
  std::ranges::stable_sort(refusals, {}, [](const Example* refusal) {
    return refusal->instance.true_attributes().count();
  });
  for (const Example* refusal : refusals) {
    const auto is_broken = [&](const LearnedRule& learned) {
      return learned.rule.is_broken_by(refusal->instance.true_attributes());
    };
    // Where several rules are broken, the reason may be about any of them.
    if (std::ranges::count_if(rules, is_broken) != 1) continue;
    LearnedRule& learned = *std::ranges::find_if(rules, is_broken);
    if (learned.note.empty()) learned.note = refusal->note;
  }
}

}  // namespace

void annotate(Result& result, const std::deque<Example>& examples) {
  result.unanswered.clear();
  add_unanswered(result, examples);
  if (auto* found = findings_if<RuleFindings>(result)) add_reasons(*found, examples);
}

}  // namespace querist
