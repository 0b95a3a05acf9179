#pragma once

#include <vector>

#include "querist/oracles/interfaces/dialogue.h"

namespace querist {

/// Marks as not certain each rule of `result` that rests on an answer in one of `clashes`.
/// `certain_rules` are those that were given or confirmed.
void withdraw_confirmations(Result& result, const std::vector<ClashingFacts>& clashes,
                            HornTheory certain_rules);

}  // namespace querist
