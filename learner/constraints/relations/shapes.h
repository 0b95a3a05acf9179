#pragma once

#include <memory>
#include <vector>

#include "querist/learner/constraints/relations/term.h"

namespace querist::constraints {

/// The kinds of relation that are looked for without the help of a message, the likeliest first.
const std::vector<std::shared_ptr<const TermShape>>& usual_shapes();

}  // namespace querist::constraints
