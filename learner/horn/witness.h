#pragma once

#include <vector>

#include "querist/learner/horn/evidence.h"

namespace querist::horn {

/// Positives, none of them needless, whose intersection is `negative`. There must be such.
Witness witness_for(const Example& negative, const Positives& positives);

/// Unless some witness has just two positives, asks about the first one's partial intersections,
/// which gives such a witness.
void find_pair_witness(Evidence& evidence);

/// The first few witnesses; only those of two positives, if there are any.
std::vector<Witness> clearest_witnesses(const Evidence& evidence);

}  // namespace querist::horn
