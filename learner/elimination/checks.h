#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/learner/elimination/asked.h"
#include "querist/learner/learner.h"
#include "querist/logic/random.h"

namespace querist::elimination {

/// Picks instances whose label a finished concept takes for granted, where a target that is no
/// conjunction would most likely show. Keeps the references.
class CheckPicker {
 public:
  /// `learned` must cover something.
  CheckPicker(Conjunction learned, const Context& context, const Asked& asked);

  /// An instance that may be asked about and was not, if one can be found.
  std::optional<Instance> next();

 private:
  std::optional<Instance> best_breaking(const std::vector<std::size_t>& broken);
  std::optional<Instance> best_row(Label predicted);
  Instance draw(const std::vector<std::size_t>& broken, bool at_ends);
  /// The places of the conditions that `instance` fails.
  [[nodiscard]] std::vector<std::size_t> broken_by(const Instance& instance) const;
  /// The latest examples that fail just these conditions.
  [[nodiscard]] std::vector<const Instance*> peers(const std::vector<std::size_t>& broken) const;
  [[nodiscard]] double novelty(const Instance& instance,
                               const std::vector<const Instance*>& known) const;
  [[nodiscard]] bool is_open(const Instance& instance) const;

  Conjunction concept_;
  const Context& context_;
  const Asked& asked_;
  Random random_;
  std::vector<ValueSet> allowed_;   // For each feature.
  std::vector<std::size_t> order_;  // The conditions, as they take turns.
  std::size_t turn_ = 0;
  std::size_t near_misses_ = 0;
};

/// What the checks found.
class CheckRecord {
 public:
  void note(const Conjunction& learned, Example answer);

  [[nodiscard]] std::size_t asked() const {
    return covered_ + near_misses_ + unanswered_ + against_;
  }
  /// For a concept that stands.
  [[nodiscard]] std::string statement(bool has_every_label) const;
  /// For one that does not: the last check against it, if there was one.
  [[nodiscard]] std::optional<std::string> disagreement(const Schema& schema) const;

 private:
  std::size_t covered_ = 0;  // These two agreed.
  std::size_t near_misses_ = 0;
  std::size_t unanswered_ = 0;
  std::size_t against_ = 0;
  Conjunction refuted_;
  Example refutation_;
};

/// For a trace.
std::string reason_for_check(Label predicted);

}  // namespace querist::elimination
