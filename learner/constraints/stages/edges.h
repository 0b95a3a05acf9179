#pragma once

#include "querist/learner/constraints/generator.h"
#include "querist/learner/constraints/relations/extremes.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

/// Asks allowed cases with extreme numbers. A no shows a relation that is missing, or a limit that
/// is too loose.
class Edges final : public Generator {
 public:
  Edges(Inquiry& inquiry, double effort) : inquiry_(inquiry), effort_(effort) {}

  [[nodiscard]] double surprises() const override { return effort_ * tuning::kSurprisesAtEdges; }
  std::optional<Instance> next() override {
    const Scope& numbers = inquiry_.cases.numbers.features;
    if (numbers.size() < 2) return std::nullopt;
    BorderWalk walk(inquiry_, [](Causes::Id, const Cause&) { return false; });
    std::optional<Instance> question = extremes_.most_novel(walk, numbers);
    if (question) extremes_.note_as_tried(*question);
    return question;
  }
  [[nodiscard]] std::string purpose() const override {
    return "trying cases just within the limits";
  }

 private:
  Inquiry& inquiry_;
  Extremes extremes_{inquiry_, 4};
  double effort_;
};

}  // namespace querist::constraints
