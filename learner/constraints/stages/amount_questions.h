#pragma once

#include <map>

#include "querist/learner/constraints/generator.h"
#include "querist/learner/constraints/relations/walk.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

/// Where one message takes several constraints on numbers, and quotes an amount that varies: asks
/// varied cases that should draw it, until the amount has a formula.
class AmountQuestions final : public Generator {
 public:
  explicit AmountQuestions(Inquiry& inquiry) : inquiry_(inquiry) {}

  std::optional<Instance> next() override {
    std::map<MessageKinds::Kind, int> causes;
    for (const auto& [id, cause] : inquiry_.causes.all()) {
      const MessageKinds::Kind kind = cause.kind;
      if (!inquiry_.cases.amounts.wants_refusals(kind) ||
          inquiry_.cases.numbers.among(features_of(cause.likeliest())).size() < 2 ||
          ++causes[kind] != 2 || asked_[kind] >= tuning::kMostAmountsFitted)
        continue;
      BorderWalk walk(inquiry_, [&](Causes::Id, const Cause& each) { return each.kind == kind; });
      const std::optional<Instance> start = walk.start();
      if (!start) continue;
      ++asked_[kind];
      if (Instance question = walk.scattered(*start, 0); inquiry_.is_new(question)) return question;
    }
    return std::nullopt;
  }
  [[nodiscard]] std::string purpose() const override {
    return "working out an amount that a message quotes";
  }

 private:
  Inquiry& inquiry_;
  std::map<MessageKinds::Kind, std::size_t> asked_;
};

}  // namespace querist::constraints
