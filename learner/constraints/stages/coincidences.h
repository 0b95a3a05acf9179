#pragma once

#include <map>
#include <optional>

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// Asks forbidden cases that other constraints on pairs of values, which fit the answers as well,
/// would allow. A yes shows that some values were blamed only because they came with others.
class Coincidences final : public Generator {
 public:
  explicit Coincidences(Inquiry& inquiry) : inquiry_(inquiry) {}

  void start() override;
  double gain(double least) override;
  [[nodiscard]] double surprises() const override;
  /// The question whose gain was last given.
  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override {
    return "checking that the right pairs of values are blamed";
  }

 private:
  /// The pairs of a case that no positive has.
  struct Novelty {
    std::size_t pairs = 0;
    Combination cells;  // Those in any of the pairs.
  };

  struct Candidate {
    Instance instance;
    Novelty novelty;
  };

  [[nodiscard]] Novelty novelty_of(const Instance& instance) const;
  void list_pairs();
  std::optional<Candidate> least_novel_with(const Combination& pair);

  Inquiry& inquiry_;
  HeldCombinations worked_{{}};
  std::vector<AttributeSet> strangers_;  // For each cell, those that no positive has with it.
  std::optional<ConstraintSolver> solver_;
  std::multimap<std::size_t, Combination> open_;  // By the new pairs of the last case found for it.
  std::optional<Candidate> due_;
};

}  // namespace querist::constraints
