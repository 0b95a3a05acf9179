// A membership query tells one bit about one rule, while a generous positive tells a little about
// every rule that is still to be found. So where those are many, it pays to collect positives
// first, with a hypothesis that is nearly sure to be too strong.

#include "querist/learner/horn/bait.h"

#include <algorithm>

namespace querist::horn {
namespace {

constexpr std::size_t kSamplesPerLackingAttribute = 12;
constexpr std::size_t kQuestionsPerSample = 2;
constexpr std::size_t kBaitPerAttribute = 8;
constexpr std::size_t kMostBait = 1000;

}  // namespace

bool needs_more_samples(const Habits& habits, std::size_t asked, double equivalence_cost) {
  const std::size_t worth =
      std::max(kSamplesPerLackingAttribute * habits.least_lacking(), asked / kQuestionsPerSample);
  return static_cast<double>(habits.samples().size()) * equivalence_cost <
         static_cast<double>(worth);
}

void add_bait(HornTheory& rules, const Positives& positives, std::size_t attributes,
              Random& random) {
  const AttributeSet given = positives.strongest_rule(AttributeSet(attributes)).conclusion;
  for (std::size_t i = std::min(kBaitPerAttribute * attributes, kMostBait); i > 0; --i) {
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
