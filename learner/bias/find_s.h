#pragma once

#include <memory>

#include "querist/learner/learner.h"

namespace querist {

/// Find-S (Mitchell 1997): the least general conjunction that covers the positives. It chooses no
/// instances of its own, but takes them from the examples, a pool and counterexamples.
std::unique_ptr<Learner> find_s(Context& context, Language language = Language::kConjunctions);

}  // namespace querist
