#pragma once

#include <cstdint>
#include <vector>

#include "querist/learner/horn/evidence.h"
#include "querist/logic/basis/basis_of_rows.h"

namespace querist::horn {

/// The canonical basis of the known positives, as far as the caps allow. An unknown value counts
/// as false, unless the certain rules make it true.
RowBasis envelope_of(const Evidence& evidence, std::size_t max_rules, std::uint64_t max_work);

/// Guesses that the known positives and their intersections are all that there is.
class EnvelopeGuess {
 public:
  explicit EnvelopeGuess(const Evidence& evidence) : evidence_(evidence) {}

  /// Brings rules() up to date, unless a cap says that this is no time to guess. `rules_found` is
  /// how many rules the negatives have called for so far, and lifts the caps.
  bool renew(std::size_t rules_found);
  /// No more guesses until the negatives have called for many more rules.
  void pause(std::size_t rules_found);
  [[nodiscard]] const HornTheory& rules() const { return rules_; }

 private:
  const Evidence& evidence_;
  HornTheory rules_;
  std::size_t rounds_ = 0;
  std::size_t resumes_at_ = 0;
};

}  // namespace querist::horn
