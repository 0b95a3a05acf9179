#pragma once

#include <map>
#include <vector>

#include "querist/learner/constraints/inquiry.h"

namespace querist::constraints {

/// Decides when to search for a product that replaces several causes, and keeps such a cause
/// supplied with rivals.
class FormulaKeeper {
 public:
  explicit FormulaKeeper(Inquiry& inquiry) : inquiry_(inquiry) {}

  /// Call it before the causes take new positives in, so that a refuted formula has a successor.
  void renew();
  /// Call it afterwards. Returns whether it has put a formula in the place of several causes.
  bool replace_steps();
  /// Has replace_steps() search again where it failed, without waiting for more answers.
  void try_again() {
    for (auto& [kind, attempts] : attempts_) attempts = {.failures = attempts.failures};
  }

 private:
  struct Attempts {
    std::uint64_t revision = 0;  ///< The latest among the steps, at the last search.
    std::size_t failures = 0;
    std::size_t cases_before_the_next = 0;
  };

  [[nodiscard]] std::vector<Causes::Id> steps_with(MessageKinds::Kind kind) const;
  bool search(const std::vector<Causes::Id>& steps, std::size_t coolings);

  Inquiry& inquiry_;
  std::size_t positives_seen_ = 0;
  std::map<MessageKinds::Kind, Attempts> attempts_;
};

}  // namespace querist::constraints
