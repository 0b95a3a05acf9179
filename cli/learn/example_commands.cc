// Gives each learned constraint the command that shows it, where the oracle is a program.

#include "querist/cli/learn/learn.h"

namespace querist::cli {
namespace {

class ExampleCommands final : public SessionListener {
 public:
  explicit ExampleCommands(std::function<std::string(const Instance&)> command_for)
      : command_for_(std::move(command_for)) {}

  void on_finish(Session& /*session*/, Result& result) override {
    if (!result.learned_constraints) return;
    for (Constraint& constraint : result.learned_constraints->constraints) {
      if (constraint.example && constraint.example->is_complete()) {
        constraint.command = command_for_(*constraint.example);
      }
    }
  }

 private:
  std::function<std::string(const Instance&)> command_for_;
};

class ExampleCommandExtension final : public LearnExtension {
 public:
  void apply(SessionSetup& setup, const LearnerChoice& /*learner*/) override {
    if (!setup.membership || !setup.membership->command_for) return;
    setup.listeners.push_back(std::make_shared<ExampleCommands>(setup.membership->command_for));
  }
};

const Registration<LearnExtensionInfo> kExampleCommandExtension({make<ExampleCommandExtension>});

}  // namespace
}  // namespace querist::cli
