#pragma once

#include <optional>

#include "querist/learner/equivalence/stage.h"

namespace querist::tester {

/// Every instance that obeys the certain rules.
Candidates every_instance(const Context& context);

/// Whether there are at most `most` of them.
bool has_at_most(const Context& context, std::size_t most);

}  // namespace querist::tester
