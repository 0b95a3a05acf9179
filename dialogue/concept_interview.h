#pragma once

#include "querist/learner/learner.h"

namespace querist {

/// Checks a conjunction with a person. The empty one becomes a request for one example. Any other
/// becomes a few cases that it covers, which between them have each value that it allows, and then
/// near misses, which break one condition each. Where the target is a conjunction, even one with
/// internal disjunction, that is a proof. No case is put whose answer follows from earlier ones.
Judgement interview_about(const Conjunction& conjunction, Context& context);

}  // namespace querist
