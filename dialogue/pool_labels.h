#pragma once

#include <deque>
#include <vector>

#include "querist/learner/learner.h"
#include "querist/oracles/interfaces/dialogue.h"

namespace querist {

/// The rows of `pool`, each with the label that `examples` or else `result` gives it. Rules that
/// are not proved label rows only once the run has finished.
std::vector<Example> labelled_rows(std::vector<Example> pool, const std::deque<Example>& examples,
                                   const Result& result);

/// The same for the pool of `context`, with a note on how each row got its label.
std::vector<Example> labelled_rows(const Context& context, const std::deque<Answer>& log,
                                   const Result& result);

}  // namespace querist
