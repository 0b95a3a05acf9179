#pragma once

#include <memory>

#include "querist/learner/constraints/inquiry.h"
#include "querist/learner/constraints/stages/island_odds.h"
#include "querist/learner/constraints/stages/patience.h"

namespace querist {

/// Looks for islands: positives that are far from all known ones, since several features must
/// change together. It asks the forbidden instances that are likeliest to work all the same.
class Islands final : public QuestionSource {
 public:
  explicit Islands(Inquiry& inquiry) : inquiry_(inquiry) {}

  void start() override;
  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override {
    return "looking for values that work only together";
  }

 private:
  struct Guess {
    Combination row;
    double log_chance = 0;
  };

  bool weigh_the_answers();
  [[nodiscard]] Combination row_of(const Instance& instance) const;
  [[nodiscard]] std::optional<Instance> instance_of(const Combination& row);
  [[nodiscard]] std::vector<bool> drawn_group();
  [[nodiscard]] Combination drawn_jump();
  [[nodiscard]] Combination drawn_variation(Combination row);
  void improve_guesses();

  Inquiry& inquiry_;
  Scope tied_;  // The features of the constraints in doubt. Rows have just these.
  std::unique_ptr<HeldCombinations> worked_;
  std::vector<Combination> unworked_;  // For each tied feature, the cells that no positive has.
  std::unique_ptr<IslandOdds> odds_;
  std::unique_ptr<ConstraintSolver> undoubted_;
  std::vector<Guess> guesses_;  // The likeliest first.
  Patience patience_;
};

}  // namespace querist
