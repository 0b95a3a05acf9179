#pragma once

#include <map>

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// With few numbers and many terms, some term always fits a few refusals. So wherever a relation is
/// among the suspects, the likeliest one must win the cases on which even a light rival differs.
/// Then its limit is closed in on from both sides, until no case is found between them.
class Rivals final : public Generator {
 public:
  explicit Rivals(Inquiry& inquiry) : inquiry_(inquiry) {}

  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override {
    return "testing each constraint against others that fit the answers";
  }

 private:
  Inquiry& inquiry_;
  std::map<std::uint64_t, int> tries_;  // By Cause::revision.
  std::map<Conjunction, std::size_t> trials_;
};

}  // namespace querist::constraints
