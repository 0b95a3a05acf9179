#pragma once

#include <algorithm>
#include <chrono>

#include "querist/logic/result.h"

namespace querist {

/// Parts the time of a run between the learner and the oracle.
class EffortMeter {
 public:
  using Clock = std::chrono::steady_clock;

  /// Lives while an oracle works on a question.
  class Waiting {
   public:
    explicit Waiting(EffortMeter& meter) : meter_(meter) {
      const double thought = meter_.lap();
      meter_.effort_.learner_seconds += thought;
      meter_.effort_.longest_wait_seconds = std::max(meter_.effort_.longest_wait_seconds, thought);
    }
    Waiting(const Waiting&) = delete;
    Waiting& operator=(const Waiting&) = delete;
    ~Waiting() { meter_.effort_.oracle_seconds += meter_.lap(); }

   private:
    EffortMeter& meter_;
  };

  /// Time that was neither the learner's nor the oracle's.
  void leave_out(Clock::duration time) { lap_start_ += time; }

  void note_hypothesis(std::uint64_t size) {
    effort_.rules_sent += size;
    effort_.largest_hypothesis = std::max(effort_.largest_hypothesis, size);
  }

  [[nodiscard]] Effort so_far() const {
    EffortMeter now = *this;
    now.effort_.learner_seconds += now.lap();
    return now.effort_;
  }

 private:
  double lap() {
    const Clock::time_point start = std::exchange(lap_start_, Clock::now());
    return std::chrono::duration<double>(lap_start_ - start).count();
  }

  Effort effort_;
  Clock::time_point lap_start_ = Clock::now();
};

}  // namespace querist
