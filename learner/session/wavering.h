#pragma once

#include <cstddef>

#include "querist/learner/session/answer_log.h"

namespace querist {

/// How a real oracle has been seen to err, and how often to run a case because of that. Most flaky
/// programs only ever fail by mistake, so a yes is repeated only once one has been outvoted.
struct Wavering {
  Wavering() = default;
  explicit Wavering(const AnswerLog& log);

  [[nodiscard]] bool is_settled(const Tally& tally) const;
  /// Whether it asks for more runs than `earlier` did.
  [[nodiscard]] bool exceeds(const Wavering& earlier) const {
    return lead_of_no > earlier.lead_of_no || lead_of_yes > earlier.lead_of_yes;
  }

  std::size_t outvoted = 0;  ///< Answers; 0 while the oracle is steady.
  std::size_t lead_of_no = 1;
  std::size_t lead_of_yes = 1;
};

}  // namespace querist
