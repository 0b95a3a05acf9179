#pragma once

#include <unordered_map>

#include "querist/learner/horn/horn_learner.h"
#include "querist/learner/horn/teacher_profile.h"
#include "querist/learner/horn/techniques/premise_splitting.h"

namespace querist::horn {

/// Turns a negative into a rule, with as many questions as that negative seems to be worth.
class Explainer {
 public:
  Explainer(WorkingTheory& theory, const Evidence& evidence, Questioner& questioner,
            TeacherProfile& teacher, const HornOptions& options, Random& random)
      : theory_(theory),
        evidence_(evidence),
        questioner_(questioner),
        teacher_(teacher),
        options_(options),
        random_(random),
        splitting_(theory, evidence, questioner, random) {}

  /// Adds a rule for a negative that the rules accept.
  void explain(const AttributeSet& negative);
  /// Likewise, where the negative is known to hold attributes that do not matter. Returns the
  /// premise.
  AttributeSet explain_loose(const AttributeSet& negative);

  /// Whether negatives are for now mostly left to the teacher to shrink.
  [[nodiscard]] bool intersects_negatives() const;

 private:
  [[nodiscard]] bool is_left_to_teacher(const AttributeSet& negative) const;
  AttributeSet premise_in(const AttributeSet& negative);
  AttributeSet refined(const AttributeSet& negative, const HornTheory& found);
  void add_rule(const AttributeSet& premise, const AttributeSet& negative);
  [[nodiscard]] Case case_of(const AttributeSet& negative) const;
  [[nodiscard]] std::size_t independent_attributes(const AttributeSet& x) const;

  WorkingTheory& theory_;
  const Evidence& evidence_;
  Questioner& questioner_;
  TeacherProfile& teacher_;
  const HornOptions& options_;
  Random& random_;
  PremiseSplitting splitting_;
  std::unordered_map<AttributeSet, std::size_t> attempts_;
  std::size_t taken_whole_ = 0;
  std::size_t spot_checks_ = 0;
};

}  // namespace querist::horn
