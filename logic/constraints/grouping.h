#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "querist/logic/constraints/constraints.h"

namespace querist {

/// Constraints that are said in one breath.
struct ConstraintGroup {
  enum class Kind : std::uint8_t {
    kSingle,      ///< One constraint; `terms` is empty.
    kAtMostOne,   ///< At most one of `terms` holds.
    kExactlyOne,  ///< Exactly one of `terms` holds.
    kTogether,    ///< The two `terms` hold together or not at all.
    kExcludes,    ///< The first of `terms` goes with none of the others.
    kRequires,    ///< The first of `terms` needs all of the others.
  };

  Kind kind = Kind::kSingle;
  std::vector<Condition> terms;
  std::vector<std::size_t> members;  ///< Places in the list of constraints, ascending.
  std::string text;                  ///< "at most one of -b, -c, -f"; see wording.h.
};

/// Puts each constraint in one group, in the order of their first members. A group says all that
/// its members say, and nothing that is not in `constraints`. The last two kinds join only
/// constraints that have the same reason.
std::vector<ConstraintGroup> groups_of(const std::vector<Constraint>& constraints,
                                       const Schema& schema);

}  // namespace querist
