#pragma once

#include <memory>

#include "querist/learner/horn/evidence.h"
#include "querist/learner/horn/horn_learner.h"
#include "querist/learner/horn/offered_theory.h"

namespace querist::horn {

/// How a variant turns answers into hypotheses. It may ask membership queries at any step.
class Strategy {
 public:
  virtual ~Strategy() = default;

  /// Gets ready for the next equivalence query.
  virtual void prepare() {}
  /// Takes a counterexample to `refuted`. The evidence already holds it.
  virtual void learn(const Example& counterexample, const HornTheory& refuted) = 0;
  /// Called when the teacher has neither certified the offer nor usefully refuted it. Returns
  /// whether there is a more cautious one to try.
  virtual bool retreat() { return false; }

  /// What it believes, less the certain rules. They keep their order, and some may be void.
  [[nodiscard]] virtual const HornTheory& rules() const = 0;
  /// Likewise, what the next equivalence query is to be about.
  [[nodiscard]] virtual const HornTheory& offer() const { return rules(); }
  /// Where the offer differs from that at the last call.
  virtual ChangedPlaces take_changes() { return std::nullopt; }
  /// Whether the offer is guessed wholesale, rather than drawn from negatives.
  [[nodiscard]] virtual bool is_guessing() const { return false; }
};

/// The first two need a Horn target.
std::unique_ptr<Strategy> textbook_strategy(Evidence& evidence);
std::unique_ptr<Strategy> horn1_strategy(Evidence& evidence);
std::unique_ptr<Strategy> adaptive_strategy(Evidence& evidence, const HornOptions& options);

/// Gives HORN1 one round in every `period`, which bounds the rounds of `bold` on a Horn target.
std::unique_ptr<Strategy> safeguarded(std::unique_ptr<Strategy> bold, Evidence& evidence,
                                      std::size_t period);

}  // namespace querist::horn
