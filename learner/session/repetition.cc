#include "querist/learner/session/repetition.h"

#include <algorithm>
#include <cmath>

namespace querist {

std::size_t Repetition::lead_needed(std::size_t ahead) const {
  if (!confidence_ || noise() <= 0) return 1;
  constexpr double kSpread = 20;
  const auto place = static_cast<double>(settled_ + ahead + 1);
  const double risk = (1 - *confidence_) * kSpread / ((place + kSpread - 1) * (place + kSpread));
  const double lead = std::ceil(std::log(risk) / std::log(noise() / (1 - noise())));
  // One answer alone would never show that an estimate of the noise is too low.
  return std::max<std::size_t>(static_cast<std::size_t>(lead), assumed_noise_ ? 1 : 2);
}

void Repetition::note_settled(const Tally& tally) {
  ++settled_;
  if (tally.yes + tally.no < 2) return;
  votes_ += tally.yes + tally.no;
  outvoted_ += tally.outvoted();
}

double Repetition::noise() const {
  if (assumed_noise_) return *assumed_noise_;
  // The share outvoted, drawn towards 15% while there are few votes, plus one standard error.
  constexpr double kPriorVotes = 20;
  constexpr double kPriorNoise = 0.15;
  constexpr double kWorstNoise = 0.45;
  const double votes = static_cast<double>(votes_) + kPriorVotes;
  const double share = (static_cast<double>(outvoted_) + (kPriorVotes * kPriorNoise)) / votes;
  return std::min(kWorstNoise, share + std::sqrt(share * (1 - share) / votes));
}

bool Repetition::is_settled(const Tally& tally, std::size_t lead) {
  constexpr std::size_t kMostVotesPerLead = 25;
  return tally.unknown > 0 || tally.lead() >= lead || tally.size() >= kMostVotesPerLead * lead;
}

}  // namespace querist
