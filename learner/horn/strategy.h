#pragma once

#include <memory>

#include "querist/learner/horn/evidence.h"
#include "querist/learner/horn/horn_learner.h"

namespace querist::horn {

/// How a variant turns answers into hypotheses. It may ask membership queries at any step.
class Strategy {
 public:
  virtual ~Strategy() = default;

  /// Gets ready for the next equivalence query.
  virtual void prepare() {}
  /// Takes a counterexample to the hypothesis, which the evidence already holds.
  virtual void learn(const Example& counterexample) = 0;

  /// The hypothesis, less the certain rules. It keeps its order, and may hold void rules.
  [[nodiscard]] virtual const HornTheory& rules() const = 0;
  /// Whether those rules are guessed wholesale, rather than drawn from negatives.
  [[nodiscard]] virtual bool is_guessing() const { return false; }
};

/// The first two need a Horn target.
std::unique_ptr<Strategy> textbook_strategy(Evidence& evidence);
std::unique_ptr<Strategy> horn1_strategy(Evidence& evidence);
std::unique_ptr<Strategy> thrifty_strategy(Evidence& evidence, const HornOptions& options);

}  // namespace querist::horn
