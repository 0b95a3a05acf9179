#pragma once

#include "querist/learner/equivalence/stage.h"

namespace querist::tester {

/// Spends real questions on what deduction would take for granted. Once its characteristic models
/// are positive, every model of the hypothesis is an intersection of positives, and one that is
/// negative proves that the target is not Horn.
///
/// These are `draws` random models, the least model, and the least model with each attribute,
/// which is where "A needs B or C" shows.
Candidates horn_checks(const TestedHypothesis& tested, std::size_t draws);

}  // namespace querist::tester
