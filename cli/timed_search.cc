#include "querist/cli/timed_search.h"

#include <fmt/core.h>

#include "querist/cli/command.h"

namespace querist::cli {

void TimedSearch::declare(Options& options, double& seconds) {
  options.seconds("--max-time", seconds,
                  fmt::format("Stop the search after this long (default {}s)", seconds));
}

TimedSearch::TimedSearch(double seconds)
    : allowed_(seconds), budget_(SearchBudget::kUnlimited, [this] { return must_stop(); }) {}

bool TimedSearch::must_stop() const {
  return InterruptScope::interrupted() || std::chrono::steady_clock::now() - start_ >= allowed_;
}

std::optional<std::string> TimedSearch::cut() const {
  if (!budget_.is_spent()) return std::nullopt;
  return InterruptScope::interrupted() ? "interrupted" : "out of time; raise --max-time";
}

int TimedSearch::exit_code() const { return budget_.is_spent() ? kExitStopped : 0; }

}  // namespace querist::cli
