#pragma once

#include <map>
#include <set>

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// Asks instances that a likeliest constraint forbids, where its refusals have not shown that. A
/// yes shows that the constraint is too wide, which no other question would.
class Challenges final : public Generator {
 public:
  /// With `breaks_several`, a question may also break constraints that have another message. That
  /// finds values which work only together.
  Challenges(Inquiry& inquiry, bool breaks_several)
      : inquiry_(inquiry), breaks_several_(breaks_several) {}

  void start() override;
  [[nodiscard]] double surprises() const override;
  std::optional<Instance> next() override;
  void heard(const Instance& question, Label label) override;
  [[nodiscard]] std::string purpose() const override {
    return breaks_several_ ? "checking for values that work only together"
                           : "checking that no constraint forbids too much";
  }

 private:
  struct Progress {
    bool is_done = false;
    std::optional<Instance> pending;
    std::uint64_t revisions = 0;
    int fruitless = 0;  ///< Questions since any cause last changed.
  };

  std::optional<Instance> question_for(Causes::Id id, const Cause& cause, Progress& progress);
  std::optional<Instance> plainest_case(Causes::Id id, const Cause& cause);
  Instance untested_values(const Cause& cause);
  std::optional<Instance> beyond_the_hull(const Cause& cause,
                                          const std::vector<ConstraintSolver::Switch>& on);

  Inquiry& inquiry_;
  bool breaks_several_;
  std::map<Causes::Id, Progress> progress_;
  std::set<Conjunction> shown_;
};

}  // namespace querist::constraints
