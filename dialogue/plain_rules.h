#pragma once

#include "querist/learner/learner.h"

namespace querist {

/// The same learner, whose rules reach Context::implication in the form that a person should see:
/// without what the certain rules imply, and never with conclusions that exclude each other. The
/// session thus stores just what was shown and said. The learner gets each counterexample with the
/// values filled in that the certain rules force at that moment.
LearnerFactory with_plain_rules(LearnerFactory learner, HornTheory background);

}  // namespace querist
