// Gives each learned constraint the reason, the outcome and the command of one run that failed for
// it and for no other.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "querist/cli/learn/learn.h"
#include "querist/cli/learn/stores.h"
#include "querist/cli/oracles/program_flags.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/form.h"
#include "querist/oracles/program/shell_line.h"

namespace querist::cli {
namespace {

/// The learner's own example, and of its runs the last: a reason gets surer with each run that
/// there is to compare with. Failing that, the last refusal that only this constraint explains.
std::vector<const Answer*> runs_that_show(const std::vector<Constraint>& constraints,
                                          const std::deque<Answer>& answers) {
  std::vector<const Answer*> runs(constraints.size());
  std::vector<std::pair<bool, bool>> merits(constraints.size());
  for (const Answer& answer : answers) {
    if (answer.is_retracted || !answer.example || answer.example->label != Label::kNegative)
      continue;
    const Instance& instance = answer.example->instance;
    std::vector<std::size_t> broken;
    for (std::size_t i = 0; i < constraints.size(); ++i) {
      if (classify(constraints[i].never, instance) == Label::kPositive) broken.push_back(i);
    }
    for (const std::size_t i : broken) {
      const std::pair merit(broken.size() == 1, constraints[i].example == instance);
      if ((!merit.first && !merit.second) || merit < merits[i]) continue;
      merits[i] = merit;
      runs[i] = &answer;
    }
  }
  return runs;
}

/// Programs such as grep and diff exit silently with a code of their own to report on their input.
void mention_reporting_code(Result& result, const ProgramOptions& program) {
  std::set<int> spoken;
  std::set<int> silent;
  for (const Constraint& each : learned_constraints(result).constraints) {
    if (const auto code = each.outcome.exit_code())
      (each.reason.empty() ? silent : spoken).insert(*code);
  }
  if (silent.size() != 1 || spoken.empty() || spoken.contains(*silent.begin()) ||
      result.store.empty() || program.yes_codes != ProgramOptions().yes_codes) {
    return;
  }
  result.notes.push_back(fmt::format(
      "If exit {0} only reports on the input, as from grep or diff, this reads the same runs anew: "
      "{1} --yes-codes 0,{0}",
      *silent.begin(), resume_command(result.store)));
}

class ExampleCommands final : public SessionListener {
 public:
  explicit ExampleCommands(ProgramOptions program) : program_(std::move(program)) {}

  void on_finish(Session& session, Result& result) override {
    if (form_of(result) != Form::kConstraints) return;
    std::vector<Constraint>& constraints = learned_constraints(result).constraints;
    const std::vector<const Answer*> runs = runs_that_show(constraints, session.answers());
    std::optional<ShellLines> lines;
    if (!program_.command.empty()) lines.emplace(program_);
    for (std::size_t i = 0; i < constraints.size(); ++i) {
      Constraint& constraint = constraints[i];
      if (runs[i] != nullptr) {
        constraint.example = runs[i]->example->instance;
        constraint.reason = runs[i]->example->note;
        constraint.outcome = runs[i]->outcome;
      }
      const bool has_read_input = std::exchange(constraint.outcome.has_read_input, false);
      if (lines && constraint.example && constraint.example->is_complete()) {
        constraint.command = lines->line(*constraint.example, has_read_input);
      }
    }
    mention_reporting_code(result, program_);
  }

 private:
  ProgramOptions program_;
};

class ExampleCommandExtension final : public LearnExtension {
 public:
  void declare(Options& options, const LearnerChoice& /*learner*/) override { options_ = &options; }

  void apply(SessionSetup& setup, const LearnerChoice& /*learner*/) override {
    if (!setup.membership || !setup.membership->description.needs_controls) return;
    setup.listeners.push_back(
        std::make_shared<ExampleCommands>(program_in(*options_, declared_features(setup))));
  }

 private:
  const Options* options_ = nullptr;
};

const Registration<LearnExtensionInfo> kExampleCommandExtension({make<ExampleCommandExtension>});

}  // namespace
}  // namespace querist::cli
