#pragma once

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>

namespace querist::program {

/// When to take a run for a hang, where the user has set no timeout. Thread-safe.
class HangLimit {
 public:
  /// For the next run. A repeat gets more time, since it is to confirm a hang.
  [[nodiscard]] std::optional<double> seconds(bool is_repeat) const {
    const std::scoped_lock lock(mutex_);
    const double usual = std::ceil(std::max(kLeast, kFactor * slowest_));
    if (has_worked_) return is_repeat ? kFactorOfRepeat * usual : usual;
    // Refusals come quickly, and say nothing of how long the real work takes.
    if (is_repeat) return std::nullopt;
    return std::max(usual, before_any_yes_);
  }

  void note_finished(double seconds, bool has_worked) {
    const std::scoped_lock lock(mutex_);
    slowest_ = std::max(slowest_, seconds);
    has_worked_ = has_worked_ || has_worked;
  }

  void note_cut() {
    const std::scoped_lock lock(mutex_);
    if (!has_worked_) before_any_yes_ *= kGrowth;
  }

 private:
  static constexpr double kLeast = 1;
  static constexpr double kFactor = 10;
  static constexpr double kFactorOfRepeat = 5;
  static constexpr double kGrowth = 4;

  mutable std::mutex mutex_;
  double slowest_ = 0;
  double before_any_yes_ = 10;
  bool has_worked_ = false;
};

}  // namespace querist::program
