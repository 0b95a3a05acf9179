#pragma once

#include "querist/learner/horn/working_theory.h"

namespace querist::horn {

/// Guesses a rule for the empty premise, and one for each single attribute.
void guess_single_premises(WorkingTheory& theory, const Evidence& evidence);

}  // namespace querist::horn
