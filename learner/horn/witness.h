#pragma once

#include <vector>

#include "querist/learner/horn/evidence.h"

namespace querist::horn {

/// Positives, none of them needless, whose intersection is `negative`. There must be such.
Witness witness_for(const Example& negative, const Positives& positives);

/// Unless some witness has just two positives, asks about the first one's partial intersections,
/// which gives such a witness.
void find_pair_witness(Evidence& evidence);

/// The smallest witness of each of the first few causes; only those of two positives, if there are
/// any. Negatives share a cause if they drew the same message, or if one constraint can forbid
/// them all and no positive.
std::vector<Witness> one_for_each_cause(std::vector<Witness> witnesses, const Positives& positives);

/// The same, of the witnesses so far.
std::vector<Witness> clearest_witnesses(const Evidence& evidence);

}  // namespace querist::horn
