#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "querist/logic/result.h"
#include "querist/oracles/interfaces/oracle.h"

namespace querist {

/// Stands between a learner from outside and its oracle. It counts what reaches the oracle, as a
/// session does for a learner of our own, keeps to the budget, and trusts nothing that the learner
/// says of itself. Its oracle may be called from any thread.
class Referee {
 public:
  /// `on_spent` is called when a question comes that `max_questions` has no room for.
  Referee(Oracle exact, std::optional<std::uint64_t> max_questions, std::function<void()> on_spent);

  /// What the learner gets to ask.
  [[nodiscard]] Oracle oracle() const;

  /// For a learner that printed `output` and ended. That is its hypothesis: JSON with
  /// "constraints", "rules" or "concept" as in a result, or the lines of a .constraints file. With
  /// no output it is the one that the oracle confirmed. Throws Error where there is neither.
  [[nodiscard]] Result result(std::string_view output) const;
  /// For one that was cut short: the hypothesis that it offered last.
  [[nodiscard]] Result stopped_result(const std::string& reason) const;
  /// The hypotheses offered, as `querist learn --snapshots` writes its own.
  [[nodiscard]] std::string snapshots() const;

 private:
  class Counter;
  std::shared_ptr<Counter> counter_;
};

}  // namespace querist
