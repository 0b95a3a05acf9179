#include "querist/dialogue/label_checks.h"

#include <algorithm>

#include "querist/dialogue/pool_labels.h"
#include "querist/dialogue/suspect_rows.h"
#include "querist/learner/constraints/constraint_learner.h"

namespace querist {
namespace {

class CheckedLabels final : public Learner {
 public:
  CheckedLabels(Context& context, LearnerFactory make)
      : context_(context), make_(std::move(make)), suspects_(context.pool, context.schema) {
    context.recheck = [](auto, auto&) {};  // Answers that fit no concept are no clash here.
    learner_ = make_(context);
  }

  void run() override {
    fit();
    while (found_->status != Status::kInconsistent && a_check_fails()) {
      if (!is_widened_) learner_ = make_(context_);
      fit();
    }
    is_finished_ = true;
    const std::vector<Example> rows = labelled_rows(context_.pool, context_.examples, *found_);
    context_.deduced = std::ranges::count(rows, kRowIsInferred, &Example::note);
    context_.can_look_further = suspects_.next(rows, context_.examples, Doubt::kAny).has_value();
  }

  [[nodiscard]] Result result() const override {
    Result result = found_ ? *found_ : learner_->result();
    if (!is_finished_) result.status = Status::kStopped;
    return result;
  }

  [[nodiscard]] std::vector<std::string> outline() const override { return learner_->outline(); }
  [[nodiscard]] std::string progress() const override { return learner_->progress(); }

 private:
  using Doubt = SuspectRows::Doubt;

  void fit() {
    if (!is_widened_) {
      found_.reset();
      learner_->run();
      keep(learner_->result());
      is_widened_ = found_->status == Status::kInconsistent;
    }
    if (!is_widened_) return;
    Context answers{.schema = context_.schema,
                    .examples = context_.examples,
                    .certain_constraints = context_.certain_constraints,
                    .seed = context_.seed,
                    .checkpoint = context_.checkpoint};
    const std::unique_ptr<Learner> fitter = constraint_learner()(answers);
    fitter->run();
    keep(fitter->result());
    if (found_->status == Status::kInconsistent) return;
    found_->status = Status::kApproximate;
    learned_constraints(*found_).never_worked.clear();  // Most values were never asked about.
    found_->guarantee = {.kind = GuaranteeKind::kTested,
                         .statement = "These rules fit every answer. Other rules do too."};
    found_->notes = {"No one list of conditions fits the answers, so rules of any kind were used."};
  }

  void keep(Result result) {
    result.schema = context_.schema;
    found_ = std::move(result);
  }

  bool a_check_fails() {
    const std::vector<Example> rows = labelled_rows(context_.pool, context_.examples, *found_);
    for (;;) {
      Doubt doubt = is_widened_ ? Doubt::kAfterAFailure : Doubt::kOfAConcept;
      if (context_.examples.size() < context_.look_until) doubt = Doubt::kAny;
      const std::optional<std::size_t> row = suspects_.next(rows, context_.examples, doubt);
      if (!row) return false;
      context_.is_checking = true;
      const Label label = context_.ask(rows[*row].instance);
      context_.is_checking = false;
      if (label != Label::kUnknown && label != rows[*row].label) return true;
    }
  }

  Context& context_;
  LearnerFactory make_;
  SuspectRows suspects_;
  std::unique_ptr<Learner> learner_;
  std::optional<Result> found_;  // Unless `learner_` is still at work.
  bool is_widened_ = false;
  bool is_finished_ = false;
};

}  // namespace

LearnerFactory with_checked_labels(LearnerFactory learner) {
  return [make = std::move(learner)](Context& context) {
    return std::make_unique<CheckedLabels>(context, make);
  };
}

}  // namespace querist
