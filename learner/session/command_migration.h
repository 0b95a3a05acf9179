#pragma once

#include "querist/learner/session/answer_store.h"

namespace querist::store_tables {

/// Rewrites a command of version 1 so that it means now what it meant then. `header` has the
/// declared features.
void migrate_command(StoreHeader& header);

}  // namespace querist::store_tables
