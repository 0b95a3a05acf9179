#pragma once

#include "querist/learner/horn/questioner.h"
#include "querist/learner/horn/working_theory.h"
#include "querist/logic/random.h"

namespace querist::horn {

/// Cuts the negative `x`, which `theory` accepts, down to a smaller one that it accepts too.
AttributeSet shrunk(AttributeSet x, const WorkingTheory& theory, const Evidence& evidence,
                    Questioner& questioner, Random& random);

}  // namespace querist::horn
