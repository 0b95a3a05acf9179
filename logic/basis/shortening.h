#pragma once

#include <vector>

#include "querist/logic/horn/horn.h"

namespace querist {

struct ShortenedRule {
  Rule rule;
  /// Whether its conditions are known to imply those that were cut. If not, they still may.
  bool implies_what_was_cut = false;
};

/// As shortened(), with what it finds out on the way.
std::vector<ShortenedRule> shorten_each(const HornTheory& basis);

}  // namespace querist
