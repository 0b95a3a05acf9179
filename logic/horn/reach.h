#pragma once

#include <string>

#include "querist/logic/feature.h"

namespace querist {

/// In everyday words, the rules about these declared features that no Horn theory over their
/// scaling can say: "a rule with an “or” after “then”, or one that starts “if Vehicle is car”".
std::string rules_out_of_reach(const Schema& declared);

}  // namespace querist
