#pragma once

#include "querist/learner/session/answer_store.h"
#include "querist/learner/session/session.h"

namespace querist {

/// What `learner` makes of a store's answers when it may ask nothing more.
Result result_so_far(const StoreContents& contents, const LearnerFactory& learner);

}  // namespace querist
