// A membership query tells one bit about one rule, while a large positive tells a little about
// every rule that is still to be found. So where those are many, it pays to collect positives
// first, with a hypothesis that is nearly sure to be too strong.

#include "querist/learner/horn/techniques/positive_collection.h"

#include <algorithm>

#include "querist/learner/horn/tuning.h"

namespace querist::horn {

bool needs_more_samples(const TeacherProfile& teacher, std::size_t asked, double equivalence_cost) {
  const std::size_t worth =
      std::max(kSamplesPerLackingAttribute * teacher.least_lacking(), asked / kQuestionsPerSample);
  return static_cast<double>(teacher.samples().size()) * equivalence_cost <
         static_cast<double>(worth);
}

void add_improbable_rules(HornTheory& rules, const Positives& positives, std::size_t attributes,
                          Random& random) {
  const AttributeSet given = positives.strongest_rule(AttributeSet(attributes)).conclusion;
  for (std::size_t i = std::min(kImprobableRulesPerAttribute * attributes, kMostImprobableRules);
       i > 0; --i) {
    AttributeSet premise = given;
    for (std::size_t tries = 0; tries < 2 * attributes; ++tries) {
      premise.insert(random.below(attributes));
      Rule rule = positives.strongest_rule(premise);
      if (is_void(rule)) continue;
      rules.push_back(std::move(rule));
      break;
    }
  }
}

}  // namespace querist::horn
