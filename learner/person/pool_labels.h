#pragma once

#include <deque>
#include <vector>

#include "querist/oracles/interfaces/dialogue.h"

namespace querist {

/// The rows of `pool`, each with the label that `examples` or else `result` gives it, and with a
/// note on which. Rules that are not proved label rows only once the run has finished.
std::vector<Example> labelled_rows(std::vector<Example> pool, const std::deque<Example>& examples,
                                   const Result& result);

}  // namespace querist
