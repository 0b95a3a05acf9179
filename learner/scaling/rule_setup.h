#pragma once

#include "querist/learner/session/session.h"

// Horn learning and exploration work on Boolean attributes such as `Cc=clang` and `Jobs>=3`. That
// is their own business: oracles are asked in declared values, and stores and results keep those.
namespace querist {

/// Makes a setup over any features fit for a learner of rules: its schema becomes the attributes,
/// `declared` the features, and its oracles, examples, pool, answers and constraints follow. An
/// oracle that has attributes of its own, as one must that is asked about rules, settles which.
///
/// Call it before a store is opened, and give the store's header both `schema` and `declared`.
/// Throws InputError where there would be too many attributes.
void scale_for_rules(SessionSetup& setup);

/// Adds constraints over the declared features to what is known at the start. A learner gets them
/// as rules where they can be said so, and is spared every question that breaks one.
void add_background(SessionSetup& setup, const Constraints& constraints);

}  // namespace querist
