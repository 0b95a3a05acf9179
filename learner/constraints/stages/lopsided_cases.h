#pragma once

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// Each feature at its first or its last value.
Instance extreme_instance(const Schema& schema, bool is_last);

/// Asks a few instances that covering hardly ever reaches: nearly every feature at its first value,
/// at its last, or at the one that constraints name; and a value that several others need, with
/// none of those. They find long constraints such as "needs at least one of these twelve".
class LopsidedCases final : public Generator {
 public:
  explicit LopsidedCases(Inquiry& inquiry) : inquiry_(inquiry) {}

  void start() override;
  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override { return "trying extreme cases"; }

 private:
  void list_unused_parents();

  Inquiry& inquiry_;
  std::vector<std::pair<Instance, Conjunction>> wanted_;  // Near the first, within the second.
};

}  // namespace querist::constraints
