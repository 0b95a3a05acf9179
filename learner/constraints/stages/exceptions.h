#pragma once

#include <map>
#include <optional>

#include "querist/learner/constraints/generator.h"
#include "querist/learner/constraints/stages/exception_prior.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

/// Asks the forbidden cases that are likeliest to work all the same. A yes shows constraints that
/// are too wide, or values that work only together.
class ExceptionSearch final : public Generator {
 public:
  explicit ExceptionSearch(Inquiry& inquiry) : inquiry_(inquiry) {}

  void start() override;
  double gain(double least) override;
  /// The prior has a long tail, and would never give up by itself.
  [[nodiscard]] double surprises() const override { return tuning::kMostSurprisesExpected; }
  /// The question whose gain was last given.
  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override {
    return "looking for exceptions to the constraints";
  }

 private:
  /// The exceptions that lift the same constraints, and so can share a question.
  struct Group {
    std::vector<Exception> open;
    std::optional<Instance> question;
    int tries = 0;  // To pack that question.
  };
  using Groups = std::map<Doubts::Places, Group>;
  /// By the exceptions that a group's question holds; before it has one, by all of them.
  using Ranking = std::multimap<std::size_t, Groups::iterator, std::greater<>>;

  [[nodiscard]] bool holds(const Instance& instance, const Exception& exception) const;
  void draw(std::size_t count);
  std::vector<WantedCombination> cells_of(std::span<const Exception> exceptions);
  Ranking::iterator first_ready();
  void pack(Groups::iterator group, double enough);

  Inquiry& inquiry_;
  Doubts doubts_{inquiry_};
  std::optional<ExceptionPrior> prior_;
  std::optional<ConstraintSolver> solver_;
  std::vector<ConstraintSolver::Switch> switches_;  // For each doubted constraint.
  Constraints kept_;  // Those of them that the last question kept to, and then the undoubted.
  std::size_t drawn_ = 0;
  Groups groups_;
  Ranking ranking_;
};

}  // namespace querist::constraints
