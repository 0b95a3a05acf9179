#pragma once

#include <string>
#include <vector>

#include "querist/learner/constraints/inquiry.h"

namespace querist::constraints {

/// Sentences on where `constraints` say more than the answers do: on ranges that are said never to
/// work and were not tried in full, and on a border that they only follow in steps.
std::vector<std::string> caveats_on(const Constraints& constraints, const Inquiry& inquiry);

/// Whether each relation has a positive and a refusal that are one step from its border.
bool are_borders_tried(const Constraints& constraints, const KnownCases& cases);

}  // namespace querist::constraints
