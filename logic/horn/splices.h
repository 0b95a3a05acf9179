#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "querist/logic/horn/horn.h"

// A Horn theory as its changes to an earlier one. The order of the rules is kept, since an
// oracle's choice of counterexample may depend on it.
namespace querist {

/// Puts `rules` in the place of `removed` rules, the first of which is at `start`.
struct Splice {
  std::size_t start = 0;
  std::size_t removed = 0;
  HornTheory rules;
};

/// Ascending splices that turn `before` into `after`, in linear time. They are small where the
/// changes are scattered or lie in one block, but need not be the smallest.
std::vector<Splice> splices_between(std::span<const Rule> before, std::span<const Rule> after);

/// The splices must ascend, not overlap, and lie within `theory`.
void apply_splices(std::vector<Splice> splices, HornTheory& theory);

}  // namespace querist
