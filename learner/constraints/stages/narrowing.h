#pragma once

#include <map>

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// Asks what a cause's constraint is about as likely to cover as not.
class Narrowing final : public Generator {
 public:
  explicit Narrowing(Inquiry& inquiry) : inquiry_(inquiry) {}

  void start() override { attempts_.clear(); }
  std::optional<Instance> next() override;
  void heard(const Instance& question, Label label) override;
  [[nodiscard]] std::string purpose() const override { return "finding what a refusal depends on"; }

 private:
  struct Attempt {
    std::uint64_t revision = 0;  ///< Of the cause, when it last had no question.
    double positives = 0;        ///< How many there were then.
    std::optional<Instance> pending;
    int fruitless = 0;  ///< Questions since the cause last changed.
  };

  std::optional<Instance> question_for(Causes::Id id, const Cause& cause);
  std::vector<Instance> bases_for(const Cause& cause);

  Inquiry& inquiry_;
  std::map<Causes::Id, Attempt> attempts_;
  std::size_t yeses_ = 0;  // In a row. Once they are many, a no takes back only one.
};

}  // namespace querist::constraints
