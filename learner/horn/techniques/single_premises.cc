// In a hierarchy, such as a feature model, nearly every attribute implies some other. Guessing that
// it does saves the negative that would have shown it. Where it implies nothing the guess costs a
// question, so the learner withdraws these guesses once most refutations are of that kind.

#include "querist/learner/horn/techniques/single_premises.h"

namespace querist::horn {

void guess_single_premises(WorkingTheory& theory, const Evidence& evidence) {
  evidence.explain([] {
    return "Guess that each attribute implies all that has always come with it so far. Whatever "
           "is wrong with that, a positive will show.";
  });
  const AttributeSet none(evidence.attributes());
  theory.add_guess(none);
  for (std::size_t attribute = 0; attribute < evidence.attributes(); ++attribute) {
    theory.add_guess(none.with(attribute));
  }
}

}  // namespace querist::horn
