// Guesses cost some dozens of questions, which a target of a handful of rules never
// repays. Such a target shows in two ways: a teacher that adds attributes at random gives positives
// of all sizes, and most random instances are positive. The first is free to see, and the second is
// then put to a short sequential test. A yes is also a sample, and a no a counterexample.

#include "querist/learner/horn/techniques/few_rules_test.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "querist/learner/horn/tuning.h"

namespace querist::horn {

void FewRulesTest::review() {
  const std::size_t found = theory_.rules_found();
  if (found < due_at_ || !is_worth_asking()) return;
  const double thinning =
      std::min(1.0, std::sqrt(kWidthOfDensities / static_cast<double>(evidence_.attributes())));
  const bool are_few =
      random_instances_are_positive(thinning * (due_at_ == 0 ? kFirstDensity : kLaterDensity));
  teacher_.expect_few_rules(are_few);
  due_at_ = are_few ? (2 * found) + kRulesPerTest : std::numeric_limits<std::size_t>::max();
  evidence_.explain([&] {
    return are_few ? "Few rules seem to be left, too few for guesses to pay."
                   : "Many rules seem to be left.";
  });
}

bool FewRulesTest::is_worth_asking() const {
  if (evidence_.attributes() > kAlwaysTestedWidth) return teacher_.fullest() > 0;
  const auto fullest = static_cast<double>(teacher_.fullest());
  return fullest >= kLeastFullness * static_cast<double>(evidence_.attributes()) &&
         static_cast<double>(teacher_.emptiest()) <= kMostLikeness * fullest;
}

bool FewRulesTest::random_instances_are_positive(double density) {
  int score = 0;
  for (int asked = 0; asked < kMostFewRulesQuestions && std::abs(score) < kDecisiveScore; ++asked) {
    const AttributeSet x = random_instance(density);
    if (evidence_.positives().closure(x) == x) continue;
    evidence_.explain(
        [] { return "Are the rules few? Then a random instance may well obey them."; });
    const bool is_positive = questioner_.ask(x) == Label::kPositive;
    if (is_positive) teacher_.add_sample(x);
    score += is_positive ? kWorthOfYes : -1;
  }
  return score >= kDecisiveScore;
}

/// It passes over the attributes that would break a rule found so far.
AttributeSet FewRulesTest::random_instance(double density) {
  const HornTheory found = theory_.found();
  const AttributeSet none(evidence_.attributes());
  std::vector<std::size_t> order = AttributeSet::full(none.universe()).members();
  random_.shuffle(order);
  order.resize(static_cast<std::size_t>(density * static_cast<double>(order.size())));
  AttributeSet x = evidence_.certain().close(none).value_or(none);
  for (const std::size_t attribute : order) {
    const auto larger = evidence_.certain().close(x.with(attribute));
    if (larger && is_model(found, *larger)) x = *larger;
  }
  return x;
}

}  // namespace querist::horn
