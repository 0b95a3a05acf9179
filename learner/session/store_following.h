#pragma once

#include <functional>
#include <optional>

#include "querist/learner/session/answer_store.h"
#include "querist/learner/session/sqlite.h"

// How a store follows its features, and a program's command, through a change. What no longer means
// anything goes on a shelf in the same file, and comes back if a later change makes it fit again.
namespace querist::store_tables {

/// Rewrites the tables for `run`. Call it in a transaction. Returns nothing, and writes nothing,
/// where `needs_an_answer` and none fits.
std::optional<Following> follow(sqlite::Database& database, const StoreHeader& run,
                                const CarrierFor& carrier_for, bool needs_an_answer);

}  // namespace querist::store_tables
