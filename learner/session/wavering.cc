#include "querist/learner/session/wavering.h"

#include <algorithm>
#include <cmath>

#include "querist/learner/session/repetition.h"

namespace querist {

Wavering::Wavering(const AnswerLog& log) {
  if (!log.shows_noise()) return;
  // The share outvoted is drawn towards 1% while there are few votes.
  constexpr double kPriorVotes = 100;
  constexpr double kWorstShare = 0.4;
  // Of one label. What a result rests on is run again besides.
  constexpr double kRisk = 0.003;
  std::size_t votes = 0;
  bool has_wrong_yes = false;
  for (const Answer& answer : log.answers()) {
    if (!log.is_first_on_its_instance(answer)) continue;
    const Tally tally = log.tally(answer.example->instance);
    if (tally.yes + tally.no < 2) continue;
    votes += tally.yes + tally.no;
    outvoted += tally.outvoted();
    has_wrong_yes = has_wrong_yes || (tally.yes > 0 && tally.no > tally.yes + 1);
  }
  const double share = std::min(
      kWorstShare, static_cast<double>(outvoted + 1) / (static_cast<double>(votes) + kPriorVotes));
  lead_of_no = std::max<std::size_t>(
      2, static_cast<std::size_t>(std::ceil(std::log(kRisk) / std::log(share / (1 - share)))));
  if (has_wrong_yes) lead_of_yes = lead_of_no;
}

bool Wavering::is_settled(const Tally& tally) const {
  if (tally.outvoted() > 0) {
    return Repetition::is_settled(tally, std::max<std::size_t>(lead_of_no, 2) + 1);
  }
  return Repetition::is_settled(tally, tally.yes > 0 ? lead_of_yes : lead_of_no);
}

}  // namespace querist
