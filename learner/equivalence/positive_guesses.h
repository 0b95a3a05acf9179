#pragma once

#include "querist/learner/equivalence/stage.h"

namespace querist::tester {

/// Where to look while no positive is known, since negatives alone teach next to nothing: nothing
/// set, everything set, then in turn one attribute set, all but one set, and a random instance.
/// Each is made to obey the certain rules. The schema must be Boolean.
Candidates first_positive_guesses(const Context& context);

}  // namespace querist::tester
