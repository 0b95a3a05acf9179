#pragma once

#include "querist/learner/constraints/inquiry.h"

namespace querist {

/// The questions that a search for too wide a constraint may still ask in vain. They last over the
/// rounds, until a positive breaks a constraint that the search was testing.
class Patience {
 public:
  /// Begins a round. The limit is `least`, plus `share` of the questions that others asked.
  void start(const Inquiry& inquiry, double least, double share) {
    const auto is_a_surprise = [&](const Instance& positive) {
      return classify(believed_, positive) == Label::kNegative;
    };
    if (std::ranges::any_of(inquiry.cases.positives, is_a_surprise)) in_vain_ = 0;
    believed_ = inquiry.working.constraints();
    limit_ = least + (share * (static_cast<double>(inquiry.cases.labels.size()) - asked_));
  }

  [[nodiscard]] bool is_left() const { return in_vain_ < limit_; }
  void end_round() { limit_ = 0; }
  void spend(double questions) { in_vain_ += questions; }
  void spend_on_a_question() {
    ++in_vain_;
    ++asked_;
  }

 private:
  Constraints believed_;
  double limit_ = 0;
  double in_vain_ = 0;
  double asked_ = 0;
};

}  // namespace querist
