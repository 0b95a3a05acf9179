#include "querist/learner/constraints/stages/rivals.h"

#include "querist/learner/constraints/relations/dispute.h"
#include "querist/learner/constraints/relations/near_limit.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

std::optional<Instance> Rivals::next() {
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    const bool has_rivals = cause.suspicion.weight_of_relations() >= tuning::kLeastRivalry;
    if (cause.refusals.empty() || !(has_rivals || cause.is_a_relation())) continue;
    // An answer that leaves the cause as it was went to another one, or was "cannot tell".
    int& tries = tries_[cause.revision];
    if (tries++ >= tuning::kTries) continue;
    if (auto question =
            has_rivals ? most_disputed(inquiry_, id, tuning::kLeastRivalry) : std::nullopt)
      return question;
    if (auto question = cause.is_a_relation() ? nearest_to_the_limit(inquiry_, id) : std::nullopt)
      return question;
    tries = tuning::kTries;
  }
  // A search meets only some of the formulas that fit, so its own rivals are no sufficient test.
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    if (!cause.rests_on_a_search() || trials_[cause.likeliest()]++ >= tuning::kTrialsOfAFormula)
      continue;
    if (auto question = somewhere_near_the_limit(inquiry_, id)) return question;
  }
  return std::nullopt;
}

}  // namespace querist::constraints
