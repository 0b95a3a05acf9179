#pragma once

#include "querist/learner/horn/questioner.h"
#include "querist/logic/random.h"

namespace querist::horn {

/// Whether the known positives' rules of three or more conditions seem to hold by chance. On a
/// table it mostly takes one membership query to say no.
bool long_rules_hold_by_chance(const Evidence& evidence, Questioner& questioner, Random& random);

}  // namespace querist::horn
