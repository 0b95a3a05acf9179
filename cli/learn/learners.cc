#include "querist/cli/learn/learners.h"

#include <fmt/format.h>

#include <algorithm>

#include "querist/cli/learn/learn.h"
#include "querist/cli/stored_command.h"
#include "querist/formats/result_file.h"
#include "querist/logic/constraints/ordered_numbers.h"
#include "querist/system/escape.h"

namespace querist::cli {

int LearnerChoice::print(const Result& result, const std::optional<std::string>& json) const {
  fmt::print("{}", json ? *json : result_text(result));
  return 0;
}

void LearnerChoice::write(const std::string& path, const Result& result) const {
  write_result(path, result);
}

bool LearnerChoice::learns_rules() const { return info().form == Form::kRules; }

template <>
Registration<LearnerInfo>::Registration(LearnerInfo entry) {
  registered<CommandInfo>().push_back(
      {.path = "learn " + entry.name,
       .summary = entry.summary,
       .example = entry.example,
       .make = [name = entry.name] { return learn_command(choice_of(learner_named(name))); }});
  registered<LearnerInfo>().push_back(std::move(entry));
}

const LearnerInfo& learner_named(const std::string& name) {
  std::vector<std::string> names;
  for (const LearnerInfo& learner : registered<LearnerInfo>()) {
    if (learner.name == name) return learner;
    names.push_back(learner.name);
  }
  throw InputError(fmt::format("there is no learner \"{}\"; there are {}", printable(name),
                               fmt::join(names, ", ")));
}

std::unique_ptr<LearnerChoice> choice_of(const LearnerInfo& learner) {
  std::unique_ptr<LearnerChoice> choice = learner.make();
  choice->info_ = &learner;
  return choice;
}

const LearnerInfo& stored_learner(const std::vector<std::string>& command) {
  if (!command.empty() && command.front() == "why") {
    throw InputError(
        "this store is of `querist why`, and holds no rules; `querist resume` shows its result");
  }
  if (command.size() < 2 || command.front() != "learn") {
    throw InputError(
        "the store does not say how its run was started; use `querist learn` with --answers");
  }
  return learner_named(command[1]);
}

void apply_stored_learner(const std::vector<std::string>& command, SessionSetup& setup) {
  const LearnerInfo& stored = stored_learner(command);
  const auto choice =
      choice_of(stored.without_oracle.empty() ? stored : learner_named(stored.without_oracle));
  if (stored.form == Form::kConstraints) setup.schema = with_numbers_ordered(setup.schema);
  Options options;
  choice->declare(options);
  replay(command, options);
  choice->apply(setup);
}

void declare_without(Options& options, std::vector<std::string> names,
                     std::vector<std::string>& chosen, std::string placeholder, std::string help) {
  const auto name = std::make_shared<std::string>();
  Option& without = options.choice("--without", *name, std::move(names), std::move(help));
  without.is_repeatable = true;
  without.placeholder = std::move(placeholder);
  without.set = [name, &chosen, choose = without.set](const std::string& typed) {
    choose(typed);
    chosen.push_back(*name);
  };
}

}  // namespace querist::cli
