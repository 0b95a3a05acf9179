#pragma once

#include <map>
#include <optional>

#include "querist/learner/constraints/generator.h"
#include "querist/learner/constraints/stages/exception_prior.h"

namespace querist::constraints {

/// Asks the forbidden cases that are likeliest to work all the same. A yes shows constraints that
/// are too wide, or values that work only together.
class ForbiddenCases final : public Generator {
 public:
  explicit ForbiddenCases(Inquiry& inquiry) : inquiry_(inquiry) {}

  void start() override;
  double gain(double least) override;
  /// The question whose gain was last given.
  std::optional<Instance> next() override;
  void heard(const Instance& question, Label label) override;
  [[nodiscard]] std::string purpose() const override {
    return "looking for exceptions to the constraints";
  }

 private:
  /// The exceptions that lift the same constraints, and so can share a question.
  struct Group {
    std::vector<Exception> open;
    std::optional<Instance> question;
  };
  using Groups = std::map<Doubts::Places, Group>;

  [[nodiscard]] bool holds(const Instance& instance, const Exception& exception) const;
  void draw(std::size_t count);
  std::vector<WantedCombination> cells_of(std::span<const Exception> exceptions);
  void pack(Groups::iterator group);

  Inquiry& inquiry_;
  std::optional<Doubts> doubts_;
  std::optional<ExceptionPrior> prior_;
  std::optional<ConstraintSolver> solver_;
  std::vector<ConstraintSolver::Switch> switches_;  // For each doubted constraint.
  std::size_t drawn_ = 0;
  double in_vain_ = 0;  // Questions since the last yes.
  Groups groups_;
  // By the exceptions that a group's question holds; before it has one, by all of them.
  std::multimap<std::size_t, Groups::iterator, std::greater<>> ranking_;
};

}  // namespace querist::constraints
