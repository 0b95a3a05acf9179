#pragma once

#include <cstdint>
#include <vector>

#include "querist/learner/horn/questioner.h"
#include "querist/learner/horn/teacher_profile.h"
#include "querist/logic/basis/basis_of_rows.h"
#include "querist/logic/random.h"

namespace querist::horn {

/// The canonical basis of the known positives, as far as the caps allow. An unknown value counts
/// as false, unless the certain rules make it true.
RowBasis envelope_of(const Evidence& evidence, std::size_t max_rules, std::uint64_t max_work);

/// Guesses that the known positives and their intersections are all that there is.
class EnvelopeGuess {
 public:
  EnvelopeGuess(const Evidence& evidence, const TeacherProfile& teacher, Questioner& questioner,
                Random& random)
      : evidence_(evidence), teacher_(teacher), questioner_(questioner), random_(random) {}

  /// Brings rules() up to date, unless a cap says that this is no time to guess. `rules_found` is
  /// how many rules the negatives have called for so far, and lifts the caps.
  bool renew(std::size_t rules_found);
  /// No more guesses until the negatives have called for many more rules.
  void pause(std::size_t rules_found);
  [[nodiscard]] const HornTheory& rules() const { return rules_; }

 private:
  bool seems_endless();

  const Evidence& evidence_;
  const TeacherProfile& teacher_;
  Questioner& questioner_;
  Random& random_;
  HornTheory rules_;
  std::size_t rounds_ = 0;
  std::size_t last_test_ = 0;
  std::size_t resumes_at_ = 0;
};

}  // namespace querist::horn
