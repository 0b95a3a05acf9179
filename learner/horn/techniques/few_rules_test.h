#pragma once

#include "querist/learner/horn/questioner.h"
#include "querist/learner/horn/teacher_profile.h"
#include "querist/learner/horn/working_theory.h"
#include "querist/logic/random.h"

namespace querist::horn {

/// Tells whether so few rules are left to find that guesses would cost more than they save.
class FewRulesTest {
 public:
  FewRulesTest(const WorkingTheory& theory, const Evidence& evidence, Questioner& questioner,
               TeacherProfile& teacher, Random& random)
      : theory_(theory),
        evidence_(evidence),
        questioner_(questioner),
        teacher_(teacher),
        random_(random) {}

  /// Asks a few membership queries if the time has come, and tells `teacher` what they show.
  void review();

 private:
  [[nodiscard]] bool is_worth_asking() const;
  bool random_instances_are_positive(double density);
  AttributeSet random_instance(double density);

  const WorkingTheory& theory_;
  const Evidence& evidence_;
  Questioner& questioner_;
  TeacherProfile& teacher_;
  Random& random_;
  std::size_t due_at_ = 0;  // In rules found.
};

}  // namespace querist::horn
