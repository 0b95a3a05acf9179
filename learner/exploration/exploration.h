#pragma once

#include <memory>

#include "querist/learner/learner.h"

namespace querist {

/// Attribute exploration: learns rules by implication queries alone, and has each rule of the
/// canonical basis confirmed once. Throws InputError where nobody answers such queries.
std::unique_ptr<Learner> exploration_learner(Context& context);

}  // namespace querist
