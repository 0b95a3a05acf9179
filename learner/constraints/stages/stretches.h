#pragma once

#include <set>

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// A constraint on a range says that all values between its refusals are refused too. This asks
/// each of them where they are few, and else the round ones, in cases that break nothing else.
class Stretches final : public Generator {
 public:
  explicit Stretches(Inquiry& inquiry) : inquiry_(inquiry) {}

  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override { return "trying values that never worked"; }

 private:
  std::optional<Instance> question_for(Causes::Id id, const Cause& cause, const Condition& stretch);

  Inquiry& inquiry_;
  std::set<std::tuple<Conjunction, std::size_t, Value>> given_up_;
};

}  // namespace querist::constraints
