// HORN1, from the same paper as the textbook algorithm, with a memory: a stored negative implies
// just what the known positives above it have in common, and no question is asked twice.

#include "querist/learner/horn/refinement.h"
#include "querist/learner/horn/strategy.h"

namespace querist::horn {
namespace {

class Horn1 final : public Strategy {
 public:
  explicit Horn1(Evidence& evidence) : evidence_(evidence) {}

  void prepare() override {
    const Positives& positives = evidence_.positives();
    for (; positives_seen_ < positives.size(); ++positives_seen_) {
      for (Rule& rule : rules_) positives[positives_seen_].weaken(rule);
    }
  }

  void learn(const Example& counterexample, const HornTheory& /*refuted*/) override {
    if (counterexample.label == Label::kPositive) {
      evidence_.explain([] { return "The conclusions that this positive breaks are struck out."; });
      return;
    }
    const AttributeSet& x = counterexample.instance.true_attributes();
    const auto ask = [&](const AttributeSet& shared) { return evidence_.ask(shared); };
    if (const auto place = find_refinable(rules_, x, evidence_, ask)) {
      rules_[*place] = evidence_.positives().strongest_rule(rules_[*place].premise & x);
    } else {
      rules_.push_back(evidence_.positives().strongest_rule(x));
    }
  }

  [[nodiscard]] const HornTheory& rules() const override { return rules_; }

 private:
  Evidence& evidence_;
  HornTheory rules_;
  std::size_t positives_seen_ = 0;
};

}  // namespace

std::unique_ptr<Strategy> horn1_strategy(Evidence& evidence) {
  return std::make_unique<Horn1>(evidence);
}

}  // namespace querist::horn
