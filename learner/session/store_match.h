#pragma once

#include <string>
#include <vector>

#include "querist/learner/session/answer_store.h"

// Whether a store's answers are about what a run asks about, and of the oracles that it asks.
namespace querist {

struct StoreMatch {
  /// What the store holds from now on, as in a StoreHeader.
  Schema schema;
  Schema declared;
  bool run_sees_attributes = false;
  std::vector<std::string> oracles;
};

/// `stored` is in terms of attributes where it has them. A store that has only attributes, as one
/// of format version 1 does, gains the declared features of the run. Throws InputError where the
/// two do not belong together.
StoreMatch match_store(const StoreContents& stored, const StoreHeader& run,
                       const std::string& path);

}  // namespace querist
