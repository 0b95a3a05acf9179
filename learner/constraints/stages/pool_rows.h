#pragma once

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// Where only the rows of a pool can be asked about: the row whose answer is most in doubt, and
/// then those that would test something.
class PoolRows final : public Generator {
 public:
  explicit PoolRows(Inquiry& inquiry) : inquiry_(inquiry) {}

  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override {
    return "asking about the rows most in doubt";
  }

 private:
  [[nodiscard]] double worth_of(const Instance& row, const HeldCombinations& held) const;

  Inquiry& inquiry_;
};

}  // namespace querist::constraints
