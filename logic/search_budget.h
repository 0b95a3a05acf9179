#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

namespace querist {

/// Ends a search that could take for ever. A step is about one look at a value, so a cap on steps
/// cuts a search at the same place on every machine.
class SearchBudget {
 public:
  static constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();
  static constexpr std::uint64_t kStepsBetweenPolls = 4096;

  /// `should_stop` is for clocks and Ctrl-C; it is called every few thousand steps.
  explicit SearchBudget(std::uint64_t steps = kUnlimited, std::function<bool()> should_stop = {})
      : left_(steps), should_stop_(std::move(should_stop)) {}

  /// Whether the search may go on. Once false, it stays false.
  bool spend(std::uint64_t steps) {
    is_spent_ = is_spent_ || steps > left_;
    if (is_spent_) return false;
    left_ -= steps;
    unpolled_ += steps;
    if (unpolled_ >= kStepsBetweenPolls && should_stop_) {
      unpolled_ = 0;
      is_spent_ = should_stop_();
    }
    return !is_spent_;
  }

  [[nodiscard]] std::uint64_t steps_left() const { return left_; }
  /// Whether a search was cut short by it.
  [[nodiscard]] bool is_spent() const { return is_spent_; }

 private:
  std::uint64_t left_;
  std::uint64_t unpolled_ = 0;
  bool is_spent_ = false;
  std::function<bool()> should_stop_;
};

}  // namespace querist
