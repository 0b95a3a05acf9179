#pragma once

#include <deque>
#include <map>
#include <memory>

#include "querist/learner/constraints/inquiry.h"
#include "querist/learner/constraints/stages/patience.h"

namespace querist {

/// Breaks a few constraints at once, where each stands in the way of testing another and no message
/// would say which of them refused. A yes shows that all of them lack a condition.
class JointBreaks final : public QuestionSource {
 public:
  explicit JointBreaks(Inquiry& inquiry) : inquiry_(inquiry) {}

  void start() override;
  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override { return "breaking constraints together"; }

 private:
  struct Believed {
    Conjunction never;
    ConstraintSolver::Switch on = 0;
    bool is_doubted = false;
    Conjunction hull = Conjunction::nothing();  ///< Of the refusals that it alone explains.
    int strikes = 0;                            ///< Searches from it that found nothing to ask.
  };

  [[nodiscard]] std::vector<std::size_t> broken_by(const Instance& instance) const;
  void rule_out_around(const Instance& refusal);
  void list_linked_pairs();
  std::optional<Instance> breaking_few_besides(const Conjunction& within);
  std::optional<Instance> with_a_lone_value();
  std::optional<Instance> with_a_value_and_one_more();
  std::optional<Instance> with_blocked_values();
  std::optional<Instance> with_a_linked_pair();

  Inquiry& inquiry_;
  std::unique_ptr<ConstraintSolver> solver_;
  std::vector<Believed> believed_;
  std::vector<ConstraintSolver::Switch> untested_;  // Keep out of what the refusals rule out.
  std::vector<ConstraintSolver::Switch> pairs_tried_;
  std::deque<Conjunction> pairs_;
  Instance safest_;  // Has the values that fewest constraints cover.
  std::vector<Condition> never_worked_;
  std::map<std::vector<std::size_t>, int> times_broken_;
  std::size_t turn_ = 0;
  Patience patience_;
};

}  // namespace querist
