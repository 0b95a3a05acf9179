// The Horn algorithm of Angluin, Frazier and Pitt ("Learning conjunctions of Horn clauses", 1992).
// It keeps a list of negatives, and supposes that each implies all that it lacks. It forgets its
// positives whenever the list changes, and so has to be told them again.

#include "querist/learner/horn/refinement.h"
#include "querist/learner/horn/strategy.h"

namespace querist::horn {
namespace {

class Textbook final : public Strategy {
 public:
  explicit Textbook(Evidence& evidence) : evidence_(evidence) {}

  void learn(const Example& counterexample, const HornTheory& /*refuted*/) override {
    const AttributeSet& x = counterexample.instance.true_attributes();
    if (counterexample.label == Label::kPositive) {
      evidence_.explain([] { return "The conclusions that this positive breaks are struck out."; });
      const auto row = PositiveBounds::of(counterexample.instance);
      for (Rule& rule : rules_) row.weaken(rule);
      return;
    }
    const auto ask = [&](const AttributeSet& shared) { return evidence_.ask(shared); };
    if (const auto place = find_refinable(rules_, x, evidence_, ask)) {
      rules_[*place].premise &= x;
    } else {
      rules_.push_back({.premise = x});
    }
    evidence_.explain([] { return "Each stored negative is taken to imply all that it lacks."; });
    for (Rule& rule : rules_) {
      rule.conclusion = ~rule.premise;
      // As usually printed the algorithm has no `false`, and loops where all-true is negative.
      rule.impossible = rule.conclusion.empty();
    }
  }

  [[nodiscard]] const HornTheory& rules() const override { return rules_; }

 private:
  Evidence& evidence_;
  HornTheory rules_;  // Their premises are the list of negatives.
};

}  // namespace

std::unique_ptr<Strategy> textbook_strategy(Evidence& evidence) {
  return std::make_unique<Textbook>(evidence);
}

}  // namespace querist::horn
