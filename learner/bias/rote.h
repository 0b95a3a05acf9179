#pragma once

#include <memory>

#include "querist/learner/learner.h"

namespace querist {

/// Remembers the answers. With a membership oracle it asks about every row of the pool, or without
/// one about every instance, unless there are more than 65,536.
std::unique_ptr<Learner> rote_learner(Context& context);

/// Candidate elimination where every set of instances is a concept. S is the positives and G is all
/// but the negatives, so it is the rote learner under another name.
std::unique_ptr<Learner> unbiased_elimination(Context& context);

}  // namespace querist
