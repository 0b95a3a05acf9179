#pragma once

#include <deque>
#include <set>

#include "querist/learner/constraints/inquiry.h"

namespace querist {

/// Where messages do not tell constraints apart, several may have been taken for one wide one, in
/// which positives hide. This covers the inside of each constraint, as covering does the outside.
class HullProbes final : public QuestionSource {
 public:
  explicit HullProbes(Inquiry& inquiry) : inquiry_(inquiry) {}

  void start() override;
  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override {
    return "checking each constraint in other surroundings";
  }

 private:
  void plan_for(const Cause& cause);

  Inquiry& inquiry_;
  std::vector<Causes::Id> waiting_;
  std::set<Causes::Id> needed_;  // No one of these follows from the others.
  Conjunction probed_;
  Causes::Id probed_id_ = 0;
  std::deque<Instance> probes_;
  std::set<Conjunction> tried_when_safest_;
};

}  // namespace querist
