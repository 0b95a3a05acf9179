#pragma once

#include <optional>

#include "querist/learner/horn/questioner.h"
#include "querist/learner/horn/techniques/candidate_premises.h"
#include "querist/learner/horn/working_theory.h"

namespace querist::horn {

/// Finds the premise of a rule that a negative breaks, with questions that halve the candidates.
class PremiseSplitting {
 public:
  PremiseSplitting(WorkingTheory& theory, const Evidence& evidence, Questioner& questioner,
                   Random& random)
      : theory_(theory), evidence_(evidence), questioner_(questioner), random_(random) {}

  /// A premise that is right with this `confidence`, unless no short one fits or the questions go
  /// unanswered. Either way `open` ends with the smallest negative that was found.
  std::optional<AttributeSet> likely_premise(Case& open, const PremiseLikelihood& likelihood,
                                             double confidence);

 private:
  struct Question {
    AttributeSet instance;
    double chance_of_no = 0;
  };

  Question best_question(const Case& open, const std::vector<CandidatePremise>& candidates,
                         bool at_random);
  AttributeSet filled_to_half(const Case& open, AttributeSet part);
  [[nodiscard]] AttributeSet closed_within(const Case& open, const AttributeSet& part) const;

  WorkingTheory& theory_;
  const Evidence& evidence_;
  Questioner& questioner_;
  Random& random_;
  // Each rule that is found adds to the weight of its own size.
  SizeWeights sizes_ = kPriorOfSize;
};

}  // namespace querist::horn
