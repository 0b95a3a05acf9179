#pragma once

#include "querist/learner/constraints/generator.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

/// Asks allowed cases at random. Where one constraint is too long for covering to be sure of
/// meeting it, others may be.
class RandomCases final : public Generator {
 public:
  explicit RandomCases(Inquiry& inquiry) : inquiry_(inquiry) {}

  [[nodiscard]] double surprises() const override {
    const auto is_long = [](const auto& each) {
      return !each.second.presumed && each.second.likeliest().conditions.size() > 3;
    };
    return std::ranges::any_of(inquiry_.causes.all(), is_long) ? tuning::kSurprisesInLonger.front()
                                                               : 0;
  }
  std::optional<Instance> next() override {
    for (int attempt = 0; attempt < tuning::kTries; ++attempt) {
      std::optional<Instance> question = inquiry_.any_allowed();
      if (question && inquiry_.is_new(*question)) return question;
    }
    return std::nullopt;
  }
  [[nodiscard]] std::string purpose() const override { return "trying cases at random"; }

 private:
  Inquiry& inquiry_;
};

}  // namespace querist::constraints
