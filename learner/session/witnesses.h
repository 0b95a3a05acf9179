#pragma once

#include <cstddef>
#include <vector>

#include "querist/logic/constraints/constraints.h"

// Which cases are worth running again: those on which a result rests, and those that are likeliest
// to show that an oracle has changed.
namespace querist {

/// A complete instance with a yes or a no.
struct TriedCase {
  const Instance* instance = nullptr;
  bool works = false;
  std::size_t lead = 0;   ///< By how many runs its label is ahead; 0 if it was only given.
  bool is_stale = false;  ///< All its runs are from an earlier call.
  /// It was refused in the same words as several others, by an oracle that has other words too.
  bool has_usual_reason = false;
};

/// A case that is to be run once more, and then until its label has this lead.
struct CaseToRerun {
  std::size_t place = 0;
  std::size_t lead = 0;
};

struct WitnessPlan {
  std::size_t lead = 2;  ///< Of a case on which something rests.
  /// The result claims to be exact, so a single wrong answer anywhere belies it.
  bool is_exact = false;
  /// A yes is run again where it alone keeps this many conditions in their constraints.
  std::size_t conditions_held = 1;
};

/// What `constraints` rest on, as far as that has not been run often enough: for each, a refusal
/// that only it explains, and each case without which it would be narrower or wider.
std::vector<CaseToRerun> witnesses_of(const Constraints& constraints, const Schema& schema,
                                      const std::vector<TriedCase>& cases, const WitnessPlan& plan);

/// The places of stale cases with this label: `least`, and up to `most` until they and the fresh
/// ones hold every pair of values that any stale one does.
std::vector<std::size_t> spot_checks(const std::vector<TriedCase>& cases, bool works,
                                     std::size_t least, std::size_t most);

}  // namespace querist
