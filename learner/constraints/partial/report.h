#pragma once

#include <optional>
#include <vector>

#include "querist/learner/constraints/partial/covering.h"
#include "querist/logic/result.h"

namespace querist::partial {

/// What a run has come to. It leaves out the refusals that are still being explained.
struct RunSoFar {
  std::vector<Conjunction> forbidden;
  std::vector<Conjunction> guessed;  ///< Refused wherever tried, but not confirmed as a whole.
  std::optional<Conjunction> contradicted;  ///< It got a "yes", and other answers forbid it.
  bool is_certified = false;
  bool is_finished = false;
};

Result result_of(const RunSoFar& outcome, KnownCombinations& known, const Covering& covering,
                 const QuestionStyle& style);

}  // namespace querist::partial
