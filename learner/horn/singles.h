#pragma once

#include "querist/learner/horn/working_theory.h"

namespace querist::horn {

/// Guesses a rule for the empty premise, and one for each single attribute.
void guess_singles(WorkingTheory& theory, const Evidence& evidence);

}  // namespace querist::horn
