#pragma once

#include <optional>

#include "querist/learner/elimination/pool_choice.h"
#include "querist/learner/elimination/settings.h"
#include "querist/logic/concepts/version_space/tolerant_space.h"

namespace querist::elimination {

/// Chooses membership questions. The choice depends on the answers and the seed alone.
class QuestionPicker {
 public:
  /// Keeps the references. An empty pool allows any instance.
  QuestionPicker(const EliminationSettings& settings, const std::vector<Example>& pool,
                 const Asked& asked, std::uint64_t seed);

  /// An instance in doubt that was not asked about. `space` must not be empty, and lie within that
  /// of the call before.
  std::optional<Instance> pick(const TolerantSpace& space);

 private:
  std::optional<Instance> pick_within(const VersionSpace& space);
  std::optional<Instance> pick_between(const VersionSpace& leader, const VersionSpace& rival);
  std::optional<Instance> best_of(const std::vector<Instance>& candidates, const Schema& schema);

  const EliminationSettings& settings_;
  const Asked& asked_;
  Random random_;
  std::optional<PoolChoice> pool_;
};

}  // namespace querist::elimination
