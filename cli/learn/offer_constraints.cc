#include "querist/cli/learn/offer_constraints.h"

#include <algorithm>
#include <memory>

#include "querist/cli/learn/learn.h"
#include "querist/cli/learn/run_options.h"
#include "querist/cli/shared_options.h"
#include "querist/cli/stored_command.h"
#include "querist/oracles/program/command_template.h"

namespace querist::cli {

bool outgrew_its_language(const Result& result) {
  if (result.status == Status::kEnvelope) return true;
  if (result.status != Status::kInconsistent || form_of(result) != Form::kConcept ||
      !result.conflict_rules.empty()) {
    return false;
  }
  return std::ranges::all_of(result.conflict, [&](const Example& example) {
    return std::ranges::count(result.conflict, example.instance, &Example::instance) == 1;
  });
}

void offer_constraints(const Options& options, const std::string& store, Result& result) {
  const std::unique_ptr<Command> next = learn_command(choice_of(learner_named("constraints")));
  Options taken;
  declare_all_options(*next, taken);
  StoredCommand command =
      command_of({"querist", "learn", "constraints"}, options, [&](const Option& row) {
        // The files that this run wrote are not to be written over.
        const bool is_this_runs = RunOptions::is_for_one_run(row) || row.name == "--answers" ||
                                  row.name == "--output" || row.name == "--snapshots";
        return !is_this_runs && taken.find(row.name) != nullptr;
      });
  if (!store.empty()) command.insert(std::ranges::find(command, "--"), "--answers=" + store);
  if (form_of(result) == Form::kConcept) {
    result.notes.emplace_back(
        R"(A concept is one list of conditions that must all hold. It cannot say "A or B", nor )"
        R"("not both A and B", and if these answers are right, something like that is needed.)");
  }
  result.notes.push_back("Constraints can say it. To carry on from the same answers: " +
                         command_text(command));
}

}  // namespace querist::cli
