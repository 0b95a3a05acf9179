// The default learner: it explains each known negative by a rule with a short premise.

#include "querist/learner/horn/deduction.h"
#include "querist/learner/horn/refinement.h"
#include "querist/learner/horn/shrinking.h"
#include "querist/learner/horn/strategy.h"

namespace querist::horn {
namespace {

class Thrifty final : public Strategy {
 public:
  Thrifty(Evidence& evidence, HornOptions options)
      : evidence_(evidence),
        options_(std::move(options)),
        theory_(evidence),
        random_(evidence.context().seed) {}

  void prepare() override {
    theory_.catch_up();
    if (!options_.uses(HornTechnique::kReuse)) return;
    while (const auto negative = theory_.unexplained_negative()) {
      explain(evidence_.negatives()[*negative].rule.premise);
    }
  }

  void learn(const Example& counterexample) override {
    theory_.catch_up();
    if (counterexample.label == Label::kNegative)
      explain(counterexample.instance.true_attributes());
  }

  [[nodiscard]] const HornTheory& rules() const override { return theory_.rules(); }

 private:
  void explain(AttributeSet x) {
    if (options_.uses(HornTechnique::kShrinking)) {
      x = shrunk(x, theory_, evidence_, [&](const AttributeSet& z) { return ask(z); }, random_);
    }
    theory_.catch_up();
    theory_.add(x);
  }

  Label ask(const AttributeSet& x) {
    if (options_.uses(HornTechnique::kDeduction)) {
      if (const auto label = deduced_label(x, evidence_)) {
        ++evidence_.context().deduced;
        return *label;
      }
    }
    return evidence_.ask(x);
  }

  Evidence& evidence_;
  HornOptions options_;
  WorkingTheory theory_;
  Random random_;
};

}  // namespace

std::unique_ptr<Strategy> thrifty_strategy(Evidence& evidence, const HornOptions& options) {
  return std::make_unique<Thrifty>(evidence, options);
}

}  // namespace querist::horn
