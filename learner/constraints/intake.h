#pragma once

#include <vector>

#include "querist/learner/constraints/inquiry.h"
#include "querist/learner/constraints/relations/formulas.h"

namespace querist::constraints {

/// Answers that no constraints fit: one instance with both labels, or a positive that the
/// background forbids.
struct Contradiction {
  std::vector<Example> examples;
};

/// Brings the context's examples into an inquiry.
class Intake {
 public:
  explicit Intake(Inquiry& inquiry) : inquiry_(inquiry) {}

  /// Takes in what is new. Throws Contradiction if it stands after a second look.
  void catch_up();
  /// Where no more answers will come: sorts the refusals over, which questions would otherwise do.
  void settle();
  /// Has each refusal asked again that looks like a wrong answer: it takes a long constraint of its
  /// own.
  void repeat_lone_refusals();
  /// Likewise for a few long constraints, now and then while the constraints multiply.
  void suspect_flakes();
  /// The examples with unknown values that were of no use.
  [[nodiscard]] std::size_t left_out() const { return left_out_; }

 private:
  void take(const Example& example);
  void take_incomplete(std::vector<Example> examples);

  Inquiry& inquiry_;
  FormulaKeeper formulas_{inquiry_};
  std::size_t taken_ = 0;
  std::size_t left_out_ = 0;
  std::size_t suspicions_ = 0;
};

}  // namespace querist::constraints
