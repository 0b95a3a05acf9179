#pragma once

#include <optional>

#include "querist/learner/constraints/inquiry.h"

namespace querist::constraints {

/// How a run of the constraint learner ended.
struct InquiryEnd {
  enum class Kind : std::uint8_t {
    kStopped,
    kTested,     ///< No stage has a question left.
    kListed,     ///< Every instance has an answer.
    kCertified,  ///< An oracle said that the constraints hold.
    kFitted,     ///< There was nobody to ask.
  };

  Kind kind = Kind::kStopped;
  std::optional<Guarantee> guarantee;  ///< What an oracle said that its verdict is worth.
  bool is_cut_short = false;  ///< Some tests were left out: see StaircaseWatch and OutOfReach.
  std::size_t positives_given = 0;  ///< Known before the first question.
  std::size_t strength_wanted = 0;  ///< Looked for however many combinations it has.
};

/// The background and the likeliest constraints as they are: cheap enough for each answer.
Result interim_result(const Inquiry& inquiry);

/// The simplified constraints, with all that the answers prove of them.
Result final_result(const Inquiry& inquiry, const InquiryEnd& end);

}  // namespace querist::constraints
