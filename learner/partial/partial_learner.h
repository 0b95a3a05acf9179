#pragma once

#include <cstddef>
#include <optional>

#include "querist/learner/learner.h"

namespace querist {

struct PartialSettings {
  /// Every allowed combination of up to this many values is seen in a "yes" before the run ends.
  /// The default is 3 where that takes few questions, and otherwise 2.
  std::optional<std::size_t> strength;
  /// Questions are kept short, each constraint is confirmed as a whole, and slips are looked for.
  bool asks_a_person = false;
  bool asks_ranges = false;  ///< As Description::answers_ranges allows.
  bool relations = true;     ///< With ranges, also puts relations, such as `lo <= hi`.
};

/// Learns constraints by asking Context::combination whether a few values can go together.
LearnerFactory partial_learner(PartialSettings settings = {});

}  // namespace querist
