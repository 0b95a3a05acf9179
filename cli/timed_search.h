#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "querist/cli/interrupt.h"
#include "querist/cli/options.h"
#include "querist/logic/search_budget.h"

namespace querist::cli {

/// A search that ends at Ctrl-C or when its time is up. One at a time.
class TimedSearch {
 public:
  static constexpr double kDefaultSeconds = 60;
  static void declare(Options& options, double& seconds);

  explicit TimedSearch(double seconds);

  [[nodiscard]] SearchBudget& budget() { return budget_; }
  [[nodiscard]] bool must_stop() const;
  /// Where the budget is spent, why: "interrupted", or "out of time; raise --max-time".
  [[nodiscard]] std::optional<std::string> cut() const;
  /// kExitStopped where the budget is spent, and otherwise 0.
  [[nodiscard]] int exit_code() const;

 private:
  InterruptScope interrupts_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::duration<double> allowed_;
  SearchBudget budget_;
};

}  // namespace querist::cli
