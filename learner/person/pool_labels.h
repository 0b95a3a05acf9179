#pragma once

#include <deque>
#include <vector>

#include "querist/logic/result.h"

namespace querist {

/// The notes of labelled_rows().
inline constexpr const char* kRowWasAnswered = "answered";
inline constexpr const char* kRowFollows = "follows from the answers";
inline constexpr const char* kRowFitsTheRules = "by the rules found";
inline constexpr const char* kRowIsOpen = "open";

/// The rows of `pool`, each with the label that `examples` or else `result` gives it, and with a
/// note on which. Rules that are not proved label rows only once the run has finished.
std::vector<Example> labelled_rows(std::vector<Example> pool, const std::deque<Example>& examples,
                                   const Result& result);

}  // namespace querist
