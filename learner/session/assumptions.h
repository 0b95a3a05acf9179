#pragma once

#include "querist/learner/session/answer_log.h"
#include "querist/learner/session/memory.h"

namespace querist {

/// Adds to the guarantee of `result` what it rests on beyond the learner's sight: that the answers,
/// the starting knowledge and the features are right. It lowers a guarantee that noise belies.
void add_assumptions(Result& result, const SessionSetup& setup, const AnswerLog& log,
                     const Memory& memory);

/// Answers that fall short of a proof make nothing certain; what was given or confirmed stays so.
void keep_certain_only_what_is(Result& result, const Context& context, bool are_answers_in_doubt,
                               const Memory& memory);

}  // namespace querist
