// The learner of constraints takes `16, 32, 64` as ordered. The store, the oracles and the other
// learners keep the list as it was declared, since an order changes what rules and concepts can
// say.

#include "querist/logic/constraints/ordered_numbers.h"

#include "querist/cli/learn/learn.h"

namespace querist::cli {
namespace {

class OrderedNumbers final : public LearnExtension {
 public:
  void apply(SessionSetup& setup, const LearnerChoice& learner) override {
    if (learner.info().form == Form::kConstraints)
      setup.schema = with_numbers_ordered(setup.schema);
  }
};

const Registration<LearnExtensionInfo> kOrderedNumbers({.make = make<OrderedNumbers>});

}  // namespace
}  // namespace querist::cli
