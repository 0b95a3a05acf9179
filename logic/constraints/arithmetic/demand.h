#pragma once

#include <cstdint>
#include <vector>

#include "querist/logic/constraints/relation.h"

namespace querist::arithmetic {

/// An interval of values for each feature.
using Box = std::vector<Interval>;

/// That an instance meets a relation, or that it does not.
struct Demand {
  bool operator==(const Demand&) const = default;

  const Relation* relation = nullptr;
  const std::vector<std::size_t>* features = nullptr;  ///< Those of the relation.
  bool is_met = false;
};

enum class Finding : std::uint8_t { kFound, kNone, kGaveUp };

}  // namespace querist::arithmetic
