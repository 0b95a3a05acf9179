#pragma once

#include <span>
#include <vector>

#include "querist/learner/session/memory.h"

namespace querist {

/// Examples and rules that cannot all be right, sorted by where they came from.
struct ClashSources {
  std::vector<Answer> answers;
  std::vector<Example> given_examples;
  HornTheory given_rules;
};

ClashSources trace_clash(std::span<const Example> examples, const HornTheory& rules,
                         const AnswerLog& log);

/// Asks about each of `examples` again, and throws StartOver as soon as an answer is overturned.
/// Each is asked once more; where the oracle has been seen to err, until the label is beyond doubt.
void ask_again(std::span<const Example> examples, const SessionSetup& setup, AnswerLog& log,
               Memory& memory);

}  // namespace querist
