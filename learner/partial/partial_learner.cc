// Learns constraints from partial questions, in the manner of QuAcq (Bessiere et al., 2013): ask
// about values that the constraints so far allow; narrow a "no" to its cause; find the constraint.
// Here the questions come from covering, so that no language of constraints has to be given, and a
// "no" means that no positive has the values, so that each is a certain constraint by itself.

#include "querist/learner/partial/partial_learner.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/learner/partial/covering.h"
#include "querist/learner/partial/report.h"
#include "querist/learner/partial/widening.h"
#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/notation.h"

namespace querist::partial {
namespace {

class PartialLearner final : public Learner {
 public:
  PartialLearner(Context& context, const PartialSettings& settings)
      : context_(context),
        manner_(settings.asks_a_person ? kWithPerson : kWithProgram),
        known_(context),
        covering_(known_, manner_,
                  settings.strength.value_or(default_strength(context.schema, manner_))) {
    take_stock();
  }

  void run() override {
    explain_given_refusals();
    std::size_t yeses = 0;
    while (!outcome_.contradicted) {
      const std::optional<Assignment> question = covering_.next_question(
          std::min(manner_.most_size, manner_.first_size + (yeses / kYesesPerValue)));
      if (!question) break;
      say("No \"yes\" holds some combinations of these values yet.");
      const Label label = known_.put(combination_of(*question));
      if (label == Label::kPositive) ++yeses;
      if (label != Label::kPositive) explain({*question, label});
      take_stock();
    }
    while (may_check() && check_as_a_whole()) take_stock();
    outcome_.contradicted = known_.contradicted();
    outcome_.is_finished = true;
    take_stock();
    context_.questions_left.reset();
  }

  [[nodiscard]] Result result() const override { return result_of(outcome_, known_, covering_); }

  [[nodiscard]] std::vector<std::string> outline() const override {
    std::vector<std::string> lines;
    for (const Conjunction& never : known_.forbidden()) {
      lines.push_back(constraint_text(never, context_.schema));
    }
    return lines;
  }

  [[nodiscard]] std::string progress() const override {
    return fmt::format("{}, about {} left", counted(known_.forbidden().size(), "constraint"),
                       counted(context_.questions_left.value_or(0), "question"));
  }

 private:
  void say(const std::string& reason) const {
    if (context_.explain) context_.explain(reason);
  }

  void take_stock() {
    outcome_.forbidden = known_.forbidden();
    covering_.catch_up();
    context_.questions_left = covering_.questions_left();
  }

  void explain(const Refusal& refusal) {
    say("Find which of these values are to blame, and then how far the constraint reaches.");
    const Refusal cause = narrowed(refusal, known_, covering_.odds(), manner_.first_size);
    if (auto guess = widen(cause, known_, manner_)) outcome_.guessed.push_back(std::move(*guess));
    if (manner_.confirms_whole) outcome_.contradicted = known_.contradicted();
  }

  /// An earlier learner may have been cut off before it had got to the bottom of a refusal.
  void explain_given_refusals() {
    outcome_.contradicted = known_.contradicted();
    std::vector<LabelledCombination> given(context_.combinations.begin(),
                                           context_.combinations.end());
    for (const Example& example : context_.examples) {
      if (!example.instance.is_complete()) continue;
      given.push_back({known_values_of(example.instance, context_.schema), example.label});
    }
    std::ranges::stable_sort(given, {}, [](const LabelledCombination& each) {
      return std::pair(has_single_values(each.combination), each.combination.conditions.size());
    });
    for (const auto& [combination, label, put_as] : given) {
      if (label == Label::kPositive || outcome_.contradicted) continue;
      if (label == Label::kUnknown ? !is_still_in_doubt(combination)
                                   : std::ranges::count(known_.forbidden(), combination) == 0) {
        continue;
      }
      if (has_single_values(combination)) {
        explain({single_values_of(combination), label});
      } else if (label == Label::kUnknown) {
        known_.avoid(combination);
        outcome_.guessed.push_back(combination);
      }
      take_stock();
    }
  }

  bool is_still_in_doubt(const Conjunction& combination) {
    return known_.is_worth_asking(combination) && !known_.implied(combination);
  }

  [[nodiscard]] bool may_check() const {
    return context_.constraint_equivalence != nullptr && !outcome_.contradicted &&
           known_.avoided().empty();
  }

  /// Returns whether that showed a further constraint.
  bool check_as_a_whole() {
    say("Nothing is left to cover, so offer the constraints as a whole.");
    const Judgement judgement =
        context_.constraint_equivalence->check_constraints({known_.forbidden()}, {});
    outcome_.is_certified = judgement.verdict == Verdict::kHolds;
    if (!judgement.counterexample) return false;
    const Example& example = *judgement.counterexample;
    const Conjunction values = known_values_of(example.instance, context_.schema);
    known_.add(values, example.label);
    if (example.label == Label::kPositive) return false;
    explain({single_values_of(values), Label::kNegative});
    return true;
  }

  Context& context_;
  Manner manner_;
  KnownCombinations known_;
  Covering covering_;
  Outcome outcome_;
};

}  // namespace
}  // namespace querist::partial

namespace querist {

LearnerFactory partial_learner(PartialSettings settings) {
  return [settings](Context& context) -> std::unique_ptr<Learner> {
    if (context.combination == nullptr) {
      throw InputError("this learner needs an oracle that answers partial questions");
    }
    return std::make_unique<partial::PartialLearner>(context, settings);
  };
}

}  // namespace querist
