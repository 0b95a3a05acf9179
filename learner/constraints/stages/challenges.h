#pragma once

#include <map>
#include <set>

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// Asks instances that a likeliest constraint forbids, where its refusals have not shown that. A
/// yes shows that the constraint is too wide, which no other question would.
class Challenges final : public Generator {
 public:
  explicit Challenges(Inquiry& inquiry) : inquiry_(inquiry) {}

  void start() override;
  double gain(double least) override;
  std::optional<Instance> next() override;
  void heard(const Instance& question, Label label) override;
  [[nodiscard]] std::string purpose() const override {
    return "checking that no constraint forbids too much";
  }

 private:
  struct Progress {
    bool is_done = false;
    std::optional<Instance> pending;
    std::uint64_t revisions = 0;
    int fruitless = 0;  ///< Questions since any cause last changed.
  };

  std::optional<Instance> question_for(Causes::Id id, const Cause& cause, Progress& progress);
  Instance untested_values(const Cause& cause);
  std::optional<Instance> beyond_the_hull(const Cause& cause,
                                          const std::vector<ConstraintSolver::Switch>& on);

  Inquiry& inquiry_;
  std::map<Causes::Id, Progress> progress_;
  bool breaks_several_ = false;
  double in_vain_ = 0;  // Of those that break several.
  std::set<Conjunction> shown_;
};

}  // namespace querist::constraints
