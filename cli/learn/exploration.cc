#include "querist/learner/exploration/exploration.h"

#include "querist/cli/learn/learn.h"

namespace querist::cli {
namespace {

class ExplorationChoice final : public LearnerChoice {
 public:
  [[nodiscard]] bool learns_rules() const override { return true; }
  void apply(SessionSetup& setup) override {
    if (!setup.pool.empty() && setup.implication && setup.implication->implication) {
      throw InputError(
          "--pool: exploration asks about rules, never about rows; use `querist learn horn`");
    }
    setup.learner = exploration_learner;
  }
};

const Registration<CommandInfo> kLearnExplorationCommand{
    {.path = "learn exploration",
     .summary = "Learn if-then rules by asking about one rule at a time; best for a person",
     .example = "querist learn exploration --oracle examples/shapes/quadrilaterals.csv",
     .make = learn_with<ExplorationChoice>}};

}  // namespace
}  // namespace querist::cli
