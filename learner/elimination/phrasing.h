#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "querist/learner/elimination/asked.h"
#include "querist/logic/concepts/version_space/version_space.h"
#include "querist/logic/random.h"

namespace querist::elimination {

/// Turns a reach of an anchored version space into an instance to ask about, and goes round those
/// on which the oracle could not tell. Instances with the same reach teach the same, so one can
/// stand in for another. Keeps the references.
class Phrasing {
 public:
  Phrasing(const VersionSpace& space, const Asked& asked, Random& random);

  /// An instance with this reach that was not asked about, as like the first positive as can be.
  /// None where there is none, or where several were tried in vain.
  std::optional<Instance> instance_at(const Reach& reach);

  /// Whether some question that still matters went unanswered.
  [[nodiscard]] bool has_failures() const { return !failures_.empty(); }
  /// How many features a question that moves along `axis` may change. It halves with each
  /// unanswered question, which singles out a value that the oracle never has an answer for.
  [[nodiscard]] std::size_t widest_question(std::size_t axis) const { return widest_[axis]; }
  /// Levels to try, best first, where questions along `axis` alone went unanswered. They close in
  /// on the unanswered stretch from both ends.
  [[nodiscard]] std::vector<std::uint64_t> detours(std::size_t axis, std::uint64_t ceiling) const;

 private:
  const VersionSpace& space_;
  const Asked& asked_;
  Random& random_;
  std::map<Reach, std::size_t> failures_;
  std::vector<std::size_t> widest_;
};

}  // namespace querist::elimination
