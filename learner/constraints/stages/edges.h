#pragma once

#include "querist/learner/constraints/relations/extremes.h"
#include "querist/learner/constraints/tuning.h"

namespace querist {

/// Asks allowed cases with extreme numbers. A no shows a relation that is missing, or a limit that
/// is too loose.
class Edges final : public QuestionSource {
 public:
  Edges(Inquiry& inquiry, double effort)
      : inquiry_(inquiry), patience_(effort * constraint_tuning::kEdgeQuestions) {}

  std::optional<Instance> next() override {
    const Scope& numbers = inquiry_.cases.numbers.features;
    if (numbers.size() < 2 || in_vain_ >= patience_) return std::nullopt;
    BorderWalk walk(inquiry_, [](Causes::Id, const Cause&) { return false; });
    std::optional<Instance> question = extremes_.most_novel(walk, numbers);
    if (question) extremes_.note_as_tried(*question);
    in_vain_ += question ? 1 : 0;
    return question;
  }
  void heard(const Instance& /*question*/, Label label) override {
    if (label == Label::kNegative) in_vain_ /= 2;
  }
  [[nodiscard]] std::string purpose() const override {
    return "trying cases just within the limits";
  }

 private:
  Inquiry& inquiry_;
  Extremes extremes_{inquiry_, 4};
  double patience_;
  double in_vain_ = 0;
};

}  // namespace querist
