#include "querist/learner/horn/teacher_profile.h"

#include <algorithm>

#include "querist/learner/horn/tuning.h"

namespace querist::horn {

void TeacherProfile::observe(const AttributeSet& positive, const HornTheory& refuted) {
  ++seen_;
  const std::size_t lacking = positive.universe() - positive.count();
  all_lacking_ += lacking;
  emptiest_ = std::min(emptiest_, positive.count());
  if (lacking > 0) fullest_ = std::max(fullest_, positive.count());
  lacking_[1] = std::min(lacking_[1], lacking);
  std::ranges::sort(lacking_);
  Refutation refutation{positive};
  for (const Rule& rule : refuted) {
    if (rule.is_broken_by(positive)) refutation.premises.push_back(rule.premise);
  }
  const AttributeSet own = positive - *positives_.closure(AttributeSet(positive.universe()));
  const auto says_it_all = [&](const AttributeSet& premise) { return own.is_subset_of(premise); };
  if (seen_ == 1 ? positive.empty() : std::ranges::any_of(refutation.premises, says_it_all)) {
    ++minimal_;
  }
  if (has_given_extras_) return;

  // The least positive above a premise lies below all the others, later ones included.
  const auto has_extras = [&](const Refutation& past) {
    return std::ranges::none_of(past.premises, [&](const AttributeSet& premise) {
      return positives_.closure(premise) == past.positive;
    });
  };
  recent_.push_back(std::move(refutation));
  has_given_extras_ = std::ranges::any_of(recent_, has_extras);
  if (recent_.size() > kRefutationsKept) recent_.pop_front();
}

void TeacherProfile::observe_shrinking(std::size_t attributes, bool got_smaller) {
  ++(got_smaller ? shrunk_ : kept_);
  if (!got_smaller) longest_premise_ = std::max(longest_premise_, attributes);
}

}  // namespace querist::horn
