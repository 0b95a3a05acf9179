#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "querist/learner/session/answer_log.h"

namespace querist {

class Recorder;
struct Oracle;

/// Says how often to ask a noisy oracle, by Wald's sequential test: ask until one label leads the
/// other by k. If each answer is wrong with probability p, the wrong label gets there first with
/// probability below (p / (1 - p))^k. The i-th instance may err with a share c / ((i + c - 1)(i +
/// c)) of the risk; the shares sum to 1, so the confidence holds for a whole run of any length.
class Repetition {
 public:
  /// Without `confidence`, one answer is enough.
  Repetition(std::optional<double> confidence, std::optional<double> assumed_noise)
      : confidence_(confidence), assumed_noise_(assumed_noise) {}

  /// The lead for the instance that comes `ahead` places after those that are settled.
  [[nodiscard]] std::size_t lead_needed(std::size_t ahead = 0) const;
  void note_settled(const Tally& tally);
  /// The assumed share of wrong answers, or a cautious estimate from the repeats so far.
  [[nodiscard]] double noise() const;

  /// "Cannot tell" is never asked again, and an oracle that tosses a coin is given up on.
  static bool is_settled(const Tally& tally, std::size_t lead);

  /// Asks `oracle` about each of `instances`, which differ, until it is settled.
  void settle(Recorder& recorder, const AnswerLog& log, const Oracle& oracle,
              std::vector<Instance> instances, std::size_t extra_lead = 0) const;

  /// Adds to `guarantee` how sure it is that every label of `log` is right, and lowers it to
  /// "tested". That is less than was asked for where the oracle turned out to err more often than
  /// the repeats allowed for, or where they were broken off. `whose` goes before "answers" and
  /// "labels". Returns false, and leaves no guarantee, where a wrong label is as likely as not.
  bool qualify(Guarantee& guarantee, const AnswerLog& log, std::string_view whose) const;

 private:
  std::optional<double> confidence_;
  std::optional<double> assumed_noise_;
  std::size_t settled_ = 0;
  std::size_t votes_ = 0;
  std::size_t outvoted_ = 0;
};

}  // namespace querist
