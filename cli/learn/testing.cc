#include <fmt/core.h>

#include "querist/cli/learn/learn.h"
#include "querist/cli/test_plan_options.h"

namespace querist::cli {
namespace {

class TestingExtension : public LearnExtension {
 public:
  void declare(Options& options, const LearnerChoice& learner) override {
    if (!learner.learns_rules()) return;
    options.group("Testing the rules, where the oracle only says yes or no to instances");
    plan_options_.declare(options, "--");
  }

  void apply(SessionSetup& setup, const LearnerChoice& learner) override {
    if (!learner.learns_rules()) return;
    setup.equivalence_by_testing = [plan = plan_options_.plan(setup.schema)](Context& context) {
      return make_tester(context, plan);
    };
    setup.listeners.insert(setup.listeners.begin(), make_no_positive_listener());
    if (const Option* given = plan_options_.first_given()) {
      setup.listeners.push_back(std::make_shared<UnusedOptionNote>(given->name));
    }
  }

 private:
  /// Only the run shows whether a remote oracle answers equivalence, so this is no refusal.
  class UnusedOptionNote : public SessionListener {
   public:
    explicit UnusedOptionNote(std::string option) : option_(std::move(option)) {}

    void on_finish(Session& session, Result& result) override {
      if (session.context().equivalence_is_derived) return;
      result.notes.push_back(fmt::format(
          "{} had no effect: it applies where an oracle answers membership and none answers "
          "equivalence, as with --membership.",
          option_));
    }

   private:
    std::string option_;
  };

  TestPlanOptions plan_options_;
};

const Registration<LearnExtensionInfo> kTestingExtension({make<TestingExtension>});

}  // namespace
}  // namespace querist::cli
