#pragma once

#include <deque>

#include "querist/logic/result.h"

namespace querist {

/// Lists the instances on which the oracle could not tell and nothing else did, and puts beside
/// each rule the oracle's reason for the simplest "no" that the rule explains.
void annotate(Result& result, const std::deque<Example>& examples);

}  // namespace querist
