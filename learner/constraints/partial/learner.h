#pragma once

#include "querist/learner/constraints/constraint_learner.h"

namespace querist::partial {

/// Learns constraints by asking Context::combination, which must be set, whether a few values can
/// go together.
std::unique_ptr<Learner> learner(Context& context, const ConstraintOptions& options);

}  // namespace querist::partial
