#pragma once

#include "querist/learner/horn/teacher_profile.h"
#include "querist/logic/random.h"

namespace querist::horn {

/// Whether one more positive counterexample is likely to save more than it costs, after `asked`
/// membership queries on shrinking.
bool needs_more_samples(const TeacherProfile& teacher, std::size_t asked, double equivalence_cost);

/// Adds rules that the known positives obey, but most likely by chance.
void add_improbable_rules(HornTheory& rules, const Positives& positives, std::size_t attributes,
                          Random& random);

}  // namespace querist::horn
