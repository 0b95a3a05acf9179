// Learns constraints from partial questions, in the style of QuAcq (Bessiere et al., 2013): ask
// about values that the constraints so far allow; narrow a "no" to its cause; find the constraint.
// Here the questions come from covering, so that no language of constraints has to be given, and a
// "no" means that no positive has the values, so that each is a certain constraint by itself.

#include "querist/learner/constraints/partial/learner.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/learner/constraints/partial/covering.h"
#include "querist/learner/constraints/partial/relating.h"
#include "querist/learner/constraints/partial/report.h"
#include "querist/learner/constraints/partial/second_look.h"
#include "querist/learner/constraints/partial/widening.h"
#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/notation.h"

namespace querist::partial {
namespace {

QuestionStyle style_for(const Context& context, const ConstraintOptions& options) {
  QuestionStyle style = context.is_interview ? kInterview : kWithProgram;
  style.asks_ranges = context.answers_ranges;
  style.asks_relations = context.answers_ranges && options.relations;
  return style;
}

class PartialLearner final : public Learner {
 public:
  PartialLearner(Context& context, const ConstraintOptions& options)
      : context_(context),
        style_(style_for(context, options)),
        known_(context),
        second_look_(known_),
        covering_(std::in_place, known_, style_,
                  options.strength.value_or(default_strength(context.schema, style_))),
        strength_(covering_->strength()) {
    take_stock();
  }

  void run() override {
    explain_given_refusals();
    while (!outcome_.contradicted &&
           (check(&SecondLook::urgent_check) || cover() || check(&SecondLook::last_check) ||
            check_as_a_whole() || go_deeper())) {
      take_stock();
    }
    outcome_.contradicted = known_.contradicted();
    context_.can_look_further = !outcome_.contradicted && has_more_to_cover();
    outcome_.is_finished = true;
    take_stock();
    context_.questions_left.reset();
  }

  [[nodiscard]] Result result() const override {
    return result_of(outcome_, known_, *covering_, style_);
  }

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
    if (style_.confirms_whole) outcome_.contradicted = known_.contradicted();
    covering_->catch_up();
    context_.questions_left =
        is_looking_further() ? questions_wanted() : covering_->questions_left();
  }

  [[nodiscard]] bool is_looking_further() const {
    return covering_->strength() > strength_ && covering_->strength_reached() >= strength_;
  }

  /// Those that were asked for, beyond what the strength takes.
  [[nodiscard]] std::size_t questions_wanted() const {
    const std::size_t answered = context_.combinations.size() + context_.examples.size();
    return context_.look_until - std::min(answered, context_.look_until);
  }

  [[nodiscard]] bool has_more_to_cover() const {
    return is_within_reach(context_.schema, style_, covering_->strength_reached() + 1);
  }

  bool go_deeper() {
    const bool is_done = covering_->strength_reached() == covering_->strength();
    if (context_.look_until == 0 || !is_done || !has_more_to_cover()) return false;
    covering_.emplace(known_, style_, covering_->strength() + 1);
    return true;
  }

  /// This and the next two return whether they asked anything.
  bool cover() {
    if (is_looking_further() && questions_wanted() == 0) return false;
    const std::size_t size = style_.first_size + (known_.possible().size() / kYesesPerValue);
    const std::optional<Conjunction> box =
        covering_->next_question(std::min(style_.most_size, size));
    if (!box) return false;
    say("No \"yes\" holds some combinations of these values yet.");
    const Label label = known_.put(*box, PutAs::kEach);
    if (label != Label::kPositive) explain({*box, label});
    return true;
  }

  bool check(std::optional<SecondLook::Check> (SecondLook::*next)()) {
    const auto found = style_.confirms_whole ? (second_look_.*next)() : std::nullopt;
    if (!found) return false;
    say("This rests on one answer, so ask it in other words.");
    const bool was_allowed = known_.is_worth_asking(found->combination);
    context_.is_checking = true;
    const Label label = known_.put(found->combination, found->put_as);
    context_.is_checking = false;
    if (was_allowed && found->put_as == PutAs::kSome && label == Label::kNegative) {
      explain({found->combination, label});
    }
    return true;
  }

  bool check_as_a_whole() {
    if (context_.constraint_equivalence == nullptr || !known_.avoided().empty()) return false;
    say("Nothing is left to cover, so offer the constraints as a whole.");
    const Judgement judgement =
        context_.constraint_equivalence->check_constraints({known_.forbidden()}, {});
    outcome_.is_certified = judgement.verdict == Verdict::kHolds;
    if (!judgement.counterexample) return false;
    const Example& example = *judgement.counterexample;
    const Conjunction values = known_values_of(example.instance, context_.schema);
    known_.add({values, example.label});
    if (example.label == Label::kPositive) return false;
    explain({values, Label::kNegative});
    return true;
  }

  void explain(const Refusal& refusal) {
    say("Find which of these values are to blame, and then how far the constraint reaches.");
    const std::optional<Refusal> cause =
        located(narrowed(refusal, known_, covering_->odds(), style_.narrowing_size), known_);
    if (!cause) return;
    if (style_.asks_ranges && cause->label == Label::kNegative) {
      for (const Conjunction& other : causes_behind(cause->box, covering_->odds().hub(), known_)) {
        if (known_.implied(other) || known_.ask(other) != Label::kNegative) continue;
        explain({other});
        if (!known_.is_allowed_by_rules(cause->box)) return;
      }
    }
    if (auto guess = widen(*cause, known_, style_)) outcome_.guessed.push_back(std::move(*guess));
  }

  /// An earlier learner may have been cut off before it had got to the bottom of a refusal.
  void explain_given_refusals() {
    outcome_.contradicted = known_.contradicted();
    std::vector<LabelledCombination> given = known_.answers();
    std::ranges::stable_sort(given, {}, [](const LabelledCombination& each) {
      return std::pair(each.put_as, each.combination.conditions.size());
    });
    for (const LabelledCombination& answer : given) {
      if (outcome_.contradicted || !is_unexplained(answer)) continue;
      explain({answer.combination, answer.label});
      take_stock();
    }
  }

  bool is_unexplained(const LabelledCombination& answer) {
    const Conjunction& box = answer.combination;
    if (answer.label == Label::kPositive || reads_as_a_rule(box, answer.put_as)) return false;
    if (answer.label == Label::kUnknown || answer.put_as == PutAs::kEach) {
      return known_.is_wholly_open(box) && !known_.implied(box, PutAs::kEach);
    }
    return known_.is_allowed_by_rules(box) && std::ranges::count(known_.forbidden(), box) > 0 &&
           !known_.is_avoided(box);
  }

  Context& context_;
  QuestionStyle style_;
  mutable KnownCombinations known_;  // Its solvers search even for a result.
  SecondLook second_look_;
  std::optional<Covering> covering_;
  std::size_t strength_;  // What was wanted at the start.
  RunSoFar outcome_;
};

}  // namespace

std::unique_ptr<Learner> learner(Context& context, const ConstraintOptions& options) {
  return std::make_unique<PartialLearner>(context, options);
}

}  // namespace querist::partial
