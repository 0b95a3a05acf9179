#include "querist/learner/exploration/exploration.h"

#include "querist/cli/learn/learners.h"

namespace querist::cli {
namespace {

class ExplorationChoice final : public LearnerChoice {
 public:
  void apply(SessionSetup& setup) override {
    if (!setup.pool.empty() && setup.implication && setup.implication->implication) {
      throw InputError(
          "--pool: exploration asks about rules, never about rows; use `querist learn horn`");
    }
    setup.learner = exploration_learner;
  }
};

const Registration<LearnerInfo> kLearnExploration{
    {.name = "exploration",
     .form = Form::kRules,
     .summary = "Learn if-then rules by asking about one rule at a time",
     .example = "querist learn exploration --oracle examples/shapes/quadrilaterals.csv",
     .make = make<ExplorationChoice>,
     .variants = {{"default", {}}},
     .without_oracle = "horn",
     .asks_membership = false}};

}  // namespace
}  // namespace querist::cli
