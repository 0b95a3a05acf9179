#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "querist/cli/learn/learn.h"
#include "querist/cli/learn/oracle_roles.h"
#include "querist/cli/learn/run_options.h"
#include "querist/cli/learn/starting_knowledge.h"
#include "querist/cli/learn/stores.h"
#include "querist/formats/escape.h"
#include "querist/learner/session/answer_store.h"
#include "querist/oracles/program/command_template.h"

namespace querist::cli {
namespace {

/// Starts the store's last `querist learn` again, where it was started. An option that is given
/// here takes the place of the stored one.
class ResumeCommand final : public Command {
 public:
  void declare(Options& options) override {
    options_ = &options;
    options.text("STORE", "", store_path_, "The answer store (default: that of the last run)");
    run_.declare(options);
    roles_.declare(options);
    knowledge_.declare(options);
    for (const LearnerInfo& learner : registered<LearnerInfo>()) declare_options_of(learner);
  }

  int run() override {
    const std::string path = store_path_ ? *store_path_ : latest_store_path();
    const StoreHeader header = read_answer_store(path).header;
    if (header.command.size() < 2 || header.command.front() != "learn") {
      throw InputError(fmt::format(
          "{} does not say how its run was started; use `querist learn` with --answers", path));
    }
    std::error_code error;
    const bool moves = !std::filesystem::equivalent(".", header.directory, error);
    const std::vector<std::string> arguments = merged_arguments(header.command, path, moves);

    fmt::print(stderr, "Running{}: querist {}\n", moves ? " in " + printable(header.directory) : "",
               printable(command_text(arguments)));
    std::filesystem::current_path(header.directory, error);
    if (error) {
      throw InputError(
          fmt::format("cannot enter {}, where the run was started: {}. Run the "
                      "command above from where its files are now",
                      header.directory, error.message()));
    }
    return run_command_line(arguments);
  }

 private:
  /// The store is not open yet, so the options of every learner are accepted. They are only handed
  /// on: the stored learner reads them, or refuses them.
  void declare_options_of(const LearnerInfo& learner) {
    const std::unique_ptr<LearnerChoice> choice = choice_of(learner);
    Options own;
    own.group("Learner " + learner.name);
    choice->declare(own);
    for (const LearnExtensionInfo& info : registered<LearnExtensionInfo>()) {
      info.make()->declare(own, *choice);
    }
    for (Option& row : own.rows()) {
      row.set = [](const std::string& /*typed*/) {};
      const auto earlier = std::ranges::find(options_->rows(), row.name, &Option::name);
      if (earlier == options_->rows().end()) {
        options_->rows().push_back(std::move(row));
      } else if (earlier->choices != row.choices) {
        earlier->choices.clear();
        earlier->placeholder = "NAME";
        earlier->help = "As for the store's learner: see `querist learn LEARNER --help`";
      }
    }
  }

  [[nodiscard]] std::vector<std::string> merged_arguments(const std::vector<std::string>& stored,
                                                          const std::string& store_path,
                                                          bool moves) const {
    const auto from_here = [moves](const std::string& path) {
      return moves ? std::filesystem::absolute(path).string() : path;
    };
    const auto dashes = std::ranges::find(stored, "--");
    std::vector<std::string> arguments;
    bool is_replaced = false;
    for (auto argument = stored.begin(); argument != dashes; ++argument) {
      // An empty argument is the value of the option before it.
      if (!argument->empty())
        is_replaced = options_->was_given(argument->substr(0, argument->find('=')));
      if (!is_replaced) arguments.push_back(*argument);
    }
    arguments.push_back("--answers=" + from_here(store_path));
    for (Option row : options_->rows()) {
      for (std::string& typed : row.given) {
        std::error_code error;
        const bool is_path =
            row.names == Option::Names::kPath || (row.names == Option::Names::kPathOrWord &&
                                                  std::filesystem::is_regular_file(typed, error));
        if (is_path && !typed.empty()) typed = from_here(typed);
      }
      if (!row.is_positional()) row.append_given(arguments);
    }
    const std::vector<std::string>& program = roles_.shared().program;
    if (program.empty()) {
      arguments.insert(arguments.end(), dashes, stored.end());
    } else {
      arguments.emplace_back("--");
      arguments.insert(arguments.end(), program.begin(), program.end());
    }
    return arguments;
  }

  Options* options_ = nullptr;
  std::optional<std::string> store_path_;
  RunOptions run_;
  OracleRoles roles_;
  StartingKnowledge knowledge_;
};

const Registration<CommandInfo> kResumeCommand(
    {.path = "resume",
     .summary = "Carry on with a run that was stopped, asking nothing again",
     .example = "querist learn horn --oracle examples/dolphins/dolphins.horn --answers run.sqlite "
                "--max-questions 2\nquerist resume run.sqlite",
     .make = make<ResumeCommand>});

}  // namespace
}  // namespace querist::cli
