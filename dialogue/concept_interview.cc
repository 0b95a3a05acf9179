#include "querist/dialogue/concept_interview.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/notation.h"

namespace querist {
namespace {

class ConceptInterview {
 public:
  ConceptInterview(const Conjunction& conjunction, Context& context)
      : conjunction_(conjunction), context_(context), schema_(context.schema) {
    for (std::size_t feature = 0; feature < schema_.size(); ++feature) {
      allowed_.push_back(allowed_values(conjunction, feature, schema_));
    }
  }

  std::optional<Example> find_counterexample() {
    for (const Instance& covered : covered_cases()) {
      if (ask(covered) == Label::kNegative) return Example{covered, Label::kNegative};
    }
    for (std::size_t feature = 0; feature < schema_.size(); ++feature) {
      for (const Value value : values_just_outside(feature)) {
        if (is_known_to_fail(feature, value)) continue;
        const Instance near_miss = typical_case().with(feature, value);
        if (ask(near_miss) == Label::kPositive) return Example{near_miss, Label::kPositive};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::size_t asked() const { return asked_; }
  [[nodiscard]] std::size_t untold() const { return untold_; }

 private:
  Label ask(const Instance& instance) {
    const Label label = context_.equivalence_cases->classify({&instance, 1}, {}).front().label;
    ++asked_;
    untold_ += label == Label::kUnknown ? 1 : 0;
    return label;
  }

  [[nodiscard]] bool is_positive_with(std::size_t feature, Value value) const {
    return std::ranges::any_of(context_.examples, [&](const Example& example) {
      return example.label == Label::kPositive && example.instance[feature] == value;
    });
  }

  /// Whether some negative has this value, and no other that the conjunction rules out.
  [[nodiscard]] bool is_known_to_fail(std::size_t feature, Value value) const {
    return std::ranges::any_of(context_.examples, [&](const Example& example) {
      return example.label == Label::kNegative && example.instance[feature] == value &&
             classify(conjunction_, example.instance.with(feature, allowed_[feature].min())) ==
                 Label::kPositive;
    });
  }

  /// A known positive if there is one, since a person knows what that looks like.
  [[nodiscard]] Instance typical_case() const {
    for (const Example& example : context_.examples) {
      if (example.label == Label::kPositive && example.instance.is_complete()) {
        return example.instance;
      }
    }
    std::vector<Value> least;
    for (const ValueSet& values : allowed_) least.push_back(values.min());
    return Instance(std::move(least));
  }

  [[nodiscard]] std::vector<Value> values_to_cover(std::size_t feature) const {
    const ValueSet& allowed = allowed_[feature];
    return (schema_[feature].is_ordered() ? ValueSet::of({allowed.min(), allowed.max()}) : allowed)
        .values();
  }

  [[nodiscard]] std::vector<Value> values_just_outside(std::size_t feature) const {
    const ValueSet& allowed = allowed_[feature];
    const ValueSet outside = ValueSet::all_of(schema_[feature]) - allowed;
    if (!schema_[feature].is_ordered()) return outside.values();
    return (outside & ValueSet::of({allowed.min() - 1, allowed.max() + 1})).values();
  }

  /// Each case tries a new value of every feature at once.
  [[nodiscard]] std::vector<Instance> covered_cases() const {
    const std::vector<Value> typical = typical_case().values();
    std::vector<std::vector<Value>> cases;
    for (std::size_t feature = 0; feature < schema_.size(); ++feature) {
      std::size_t next = 0;
      for (const Value value : values_to_cover(feature)) {
        if (is_positive_with(feature, value)) continue;
        if (next == cases.size()) cases.push_back(typical);
        cases[next++][feature] = value;
      }
    }
    return {cases.begin(), cases.end()};
  }

  const Conjunction& conjunction_;
  Context& context_;
  const Schema& schema_;
  std::vector<ValueSet> allowed_;
  std::size_t asked_ = 0;
  std::size_t untold_ = 0;
};

Judgement ask_for_an_example(Context& context) {
  if (context.implication == nullptr) return {};
  Judgement judgement =
      context.implication->confirm(Rule::forbidding(AttributeSet(context.schema.size())), {});
  if (judgement.verdict == Verdict::kHolds) {
    judgement.guarantee = {GuaranteeKind::kProved, {}, "The person says that there is no example."};
  }
  return judgement;
}

}  // namespace

Judgement interview_about(const Conjunction& conjunction, Context& context) {
  const Hypothesis hypothesis = conjunction;
  for (const Example& example : context.examples) {
    if (refutes(example, hypothesis)) return {Verdict::kRefuted, example};
  }
  if (conjunction.empty) return ask_for_an_example(context);
  if (context.equivalence_cases == nullptr) return {};

  ConceptInterview interview(conjunction, context);
  if (auto example = interview.find_counterexample()) {
    return {Verdict::kRefuted, std::move(example)};
  }
  Guarantee guarantee{GuaranteeKind::kProved,
                      {"the target is a conjunction"},
                      "Each value that the concept allows is in a yes, and each condition has a "
                      "near miss that got a no."};
  if (interview.untold() == 0) return {Verdict::kHolds, std::nullopt, std::move(guarantee)};
  if (interview.untold() == interview.asked()) return {Verdict::kUnknown};
  guarantee.kind = GuaranteeKind::kTested;
  guarantee.statement = fmt::format("The concept was only tested: the person could not tell on {}.",
                                    counted(interview.untold(), "case"));
  return {Verdict::kNoneFound, std::nullopt, std::move(guarantee)};
}

}  // namespace querist
