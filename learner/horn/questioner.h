#pragma once

#include "querist/learner/horn/evidence.h"

namespace querist::horn {

/// The default learner's way to ask whether the Horn envelope of the target accepts an instance.
/// For a Horn target that is a membership query.
class Questioner {
 public:
  Questioner(Evidence& evidence, bool deduces) : evidence_(evidence), deduces_(deduces) {}

  /// "Cannot tell" too, once a round's allowance is spent; that keeps each round polynomial.
  /// Likewise while the oracle leaves most questions unanswered.
  Label ask(const AttributeSet& x);
  /// A new round: the questions up to the next equivalence query.
  void renew_allowance();

  /// How many questions were not deduced.
  [[nodiscard]] std::size_t asked() const { return asked_; }

 private:
  [[nodiscard]] bool is_futile() const;
  Label ask_by_implication(const AttributeSet& x);

  Evidence& evidence_;
  bool deduces_;
  std::size_t asked_ = 0;
  std::size_t unanswered_ = 0;
  std::size_t rounds_ = 0;
  std::size_t allowed_ = 0;
};

}  // namespace querist::horn
