#include "querist/learner/constraints/stages/rivals.h"

#include "querist/learner/constraints/relations/dispute.h"
#include "querist/learner/constraints/tuning.h"

namespace querist {

std::optional<Instance> Rivals::nearest_to_the_limit(Causes::Id id, const Cause& cause) {
  if (!cause.is_a_relation()) return std::nullopt;
  const auto& [term, possible, likeliest] = *cause.suspicion.suspects().front().limit;
  const Instance& refusal = inquiry_.cases.refusals[cause.refusals.back()].instance;
  const auto with_a_measure = [&, &its = term](Value above, Value up_to) {
    if (above == up_to) return std::optional<Instance>();
    Conjunction within =
        breach_of(its.relation(above, inquiry_.schema), {cause.likeliest().conditions});
    within = breach_of(its.relation(up_to, inquiry_.schema).negated(), within);
    return inquiry_.working.solver().find_near(refusal, within, inquiry_.working.all_but(id));
  };
  for (const Value end : {possible.max, possible.min}) {
    const auto near = [&, from = likeliest](Value to) {
      return with_a_measure(std::min(from, to), std::max(from, to));
    };
    std::optional<Instance> question = near(end);
    for (Value reach = 1; question && reach < std::abs(end - likeliest); reach *= 4) {
      if (auto nearer = near(end > likeliest ? likeliest + reach : likeliest - reach)) {
        question = std::move(nearer);
        break;
      }
    }
    if (question && inquiry_.is_new(*question)) return question;
  }
  return std::nullopt;
}

std::optional<Instance> Rivals::next() {
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    if (cause.suspicion.weight_of_relations() < constraint_tuning::kLeastRivalry) continue;
    // An answer that leaves the cause as it was went to another one, or was "cannot tell".
    int& tries = tries_[cause.revision];
    if (tries++ >= constraint_tuning::kMostUnknowns) continue;
    if (auto question = most_disputed(inquiry_, id, constraint_tuning::kLeastRivalry))
      return question;
    if (auto question = nearest_to_the_limit(id, cause)) return question;
    tries = constraint_tuning::kMostUnknowns;
  }
  return std::nullopt;
}

}  // namespace querist
