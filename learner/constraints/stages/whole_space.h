#pragma once

#include "querist/learner/constraints/generator.h"
#include "querist/logic/constraints/counting.h"

namespace querist::constraints {

/// Asks about every instance that the background allows, which proves the result.
class WholeSpace final : public Generator {
 public:
  explicit WholeSpace(Inquiry& inquiry);

  /// How many instances there are; infinity where they could not be counted.
  [[nodiscard]] double size() const;
  /// Whether each has a yes or a no.
  [[nodiscard]] bool is_answered() const;

  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override { return "trying every case that is left"; }

 private:
  Inquiry& inquiry_;
  std::optional<ValidInstances> instances_;
  mpz_class number_;
};

}  // namespace querist::constraints
