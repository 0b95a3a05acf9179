#include "querist/learner/session/repetition.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "querist/learner/session/recorder.h"
#include "querist/logic/setting_names.h"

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

void Repetition::settle(Recorder& recorder, const AnswerLog& log, const Oracle& oracle,
                        std::vector<Instance> instances, std::size_t extra_lead) const {
  const std::size_t lead = lead_needed(instances.size() / 2) + extra_lead;
  const auto is_done = [&](const Instance& instance) {
    return is_settled(log.tally(instance), lead);
  };
  while (std::erase_if(instances, is_done), !instances.empty())
    recorder.classify(oracle, instances);
}

bool Repetition::qualify(Guarantee& guarantee, const AnswerLog& log, std::string_view whose) const {
  std::map<std::size_t, double> labels_by_lead;
  Repetition seen(confidence_, std::nullopt);
  for (const Answer& answer : log.answers()) {
    if (!log.is_first_on_its_instance(answer)) continue;
    const Tally tally = log.tally(answer.example->instance);
    seen.note_settled(tally);
    if (tally.lead() > 0) ++labels_by_lead[tally.lead()];
  }
  // Three standard deviations above what the given share would outvote.
  const double expected = assumed_noise_.value_or(0) * static_cast<double>(seen.votes_);
  const bool is_given =
      assumed_noise_ && static_cast<double>(seen.outvoted_) <= expected + (3 * std::sqrt(expected));
  const double share = is_given ? *assumed_noise_ : seen.noise();
  double all_right = 1;
  for (const auto& [lead, labels] : labels_by_lead) {
    all_right *= std::pow(1 + std::pow(share / (1 - share), static_cast<double>(lead)), -labels);
  }

  if (all_right < 0.5) {
    guarantee = {.statement =
                     fmt::format("About {:.2g}% of the {}answers were wrong, which is more than "
                                 "the repeats allowed for, so "
                                 "some label is probably wrong. Give that share as {}.",
                                 100 * share, whose, setting_names().assumed_noise)};
    return false;
  }
  guarantee.kind = GuaranteeKind::kTested;
  guarantee.assumes.push_back(
      fmt::format("{}answers go wrong independently, at most {:.2g}% of the time ({})", whose,
                  100 * share, is_given ? "given" : "estimated"));
  const double percent =
      all_right >= *confidence_ ? 100 * *confidence_ : std::floor(1000 * all_right) / 10;
  guarantee.statement += fmt::format(
      "{}Questions were repeated until all {}labels are right with {:.10g}% confidence.",
      guarantee.statement.empty() ? "" : " ", whose, percent);
  return true;
}

}  // namespace querist
