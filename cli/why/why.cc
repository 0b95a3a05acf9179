#include <fmt/core.h>

#include <boost/json.hpp>
#include <filesystem>
#include <numeric>

#include "querist/cli/command.h"
#include "querist/cli/interrupt.h"
#include "querist/cli/learn/progress_line.h"
#include "querist/cli/learn/stores.h"
#include "querist/cli/oracles/program_flags.h"
#include "querist/cli/stored_command.h"
#include "querist/cli/why/failures.h"
#include "querist/formats/json.h"
#include "querist/learner/session/session.h"
#include "querist/logic/notation.h"
#include "querist/oracles/program/reason.h"
#include "querist/oracles/program/run_once.h"
#include "querist/oracles/program/shell_line.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

constexpr double kSecondsForHelp = 5;

std::string how_it_fails(const std::string& note) {
  const Outcome outcome = outcome_in(note);
  std::string reason = printable(reason_in(note));
  if (outcome.kind != Outcome::Kind::kExit) return reason;
  return reason.empty() ? fmt::format("exit {}, without a word", outcome.detail) : reason;
}

class WhyCommand final : public Command {
 public:
  void declare(Options& options) override {
    options_ = &options;
    options.program(command_);
    options.add("--reason", "PATTERN",
                "The failure is a line of output with this, as for grep -E, whatever the exit code",
                [this](const std::string& typed) {
                  const program::LinePattern checked(typed);
                  pattern_ = typed;
                });
    options.seconds("--timeout", timeout_,
                    "What counts as a hang (default: by the times seen so far)");
    flags_.declare_running(options);
    options
        .text("--answers", "STORE", store_path_,
              "Where answers are kept; an existing store is resumed")
        .path();
    options.group("Budgets");
    options.count("--max-questions", setup_.max_questions, "Stop after this many runs");
    options.seconds("--max-time", setup_.max_seconds, "Stop after this long, such as 10m");
    options.group("Output");
    options.flag("--json", json_, "Print the result as JSON");
  }

  int run() override {
    if (command_.empty())
      throw InputError("give the failing command after --, as in `querist why -- sort -n -h FILE`");
    parts_.emplace(command_, [this](const auto& start) { return help_of(start); });
    if (parts_->size() == 0) {
      throw InputError(
          "this command has no options to drop; words that do not start with - are left alone");
    }
    prepare_session();
    Session session(setup_);
    Result result;
    try {
      const InterruptScope interrupts(
          [&](std::string_view signal) { session.stop(fmt::format("Stopped by {}.", signal)); });
      result = session.run();
    } catch (const ChangedOracle& change) {
      throw InputError(fmt::format("the answers in {} no longer hold: {}. Name another store",
                                   printable(setup_.store->path()), change.what()));
    }
    for (std::uint64_t* count :
         {&result.queries.membership, &result.queries.controls, &result.queries.total})
      *count += help_runs_;
    const bool has_ended = session.learner().result().status != Status::kStopped;
    if (!has_ended) result.resume = resume_command(setup_.store->path());
    fmt::print("{}", json_ ? as_json(result) : as_text(result));
    if (!has_ended) return kExitStopped;
    return found_->culprits.empty() ? kExitFailure : 0;
  }

 private:
  HelpText help_of(std::vector<std::string> command) {
    if (setup_.max_questions == 0) return {};
    ++help_runs_;
    if (setup_.max_questions) --*setup_.max_questions;
    command.emplace_back("--help");
    try {
      const program::Printed printed = program::run_once(command, kSecondsForHelp);
      return parse_help(printed.output + "\n" + printed.errors);
    } catch (const OracleError&) {
      return {};  // The first real run tells of whatever is wrong.
    }
  }

  void prepare_session() {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < parts_->size(); ++i) {
      std::string& name = names.emplace_back(shell_line(parts_->words_of({i})));
      while (std::ranges::count(names, name) > 1) name += " again";
    }
    setup_.schema = boolean_schema(names);
    setup_.needs_a_positive = false;  // That nothing worked is a finding here.
    const auto progress = std::make_shared<ProgressLine>();
    if (can_redraw_a_line()) setup_.listeners.push_back(progress);
    setup_.announce = [progress](const std::string& sentence) {
      progress->clear();
      fmt::print(stderr, "{}\n", printable(sentence));
    };
    ProgramOptions program = flags_.completed({.command = command_,
                                               .schema = setup_.schema,
                                               .timeout = timeout_,
                                               .warn = setup_.announce});
    program.is_as_typed = true;
    program.no_codes.set().reset(kExitCannotTell);
    program.reason_pattern = pattern_;
    program.fails_on_reason = pattern_.has_value();
    program.arguments_for = [this](const Instance& instance) {
      ItemSet on;
      for (const std::size_t option : instance.true_attributes()) on.push_back(option);
      return parts_->command_with(on);
    };
    setup_.membership = program_oracle(program);
    setup_.membership->command_for = [arguments = program.arguments_for](const Instance& each) {
      return shell_line(arguments(each));
    };
    setup_.membership->description.oracle_id =
        "why " + pattern_.value_or("") + " " + setup_.membership->description.oracle_id;
    setup_.learner = culprit_learner(failing_case_of(*parts_, pattern_), found_);
    open_store();
  }

  void open_store() {
    const auto is_kept = [](const Option& row) {
      return row.name != "--answers" && row.group != "Budgets" && row.group != "Output";
    };
    StoreHeader header{.schema = setup_.schema,
                       .directory = std::filesystem::current_path().string(),
                       .command = command_of({"why"}, *options_, is_kept)};
    add_oracle(header, *setup_.membership);
    setup_.store =
        std::make_shared<AnswerStore>(store_path_ ? *store_path_ : new_store_path("why"), header);
    if (store_path_) note_named_store(*store_path_);
    setup_.announce(opening_sentence(*setup_.store));
  }

  [[nodiscard]] ItemSet dropped() const {
    ItemSet all(parts_->size());
    std::iota(all.begin(), all.end(), 0);
    return without(all, *found_->works);
  }

  [[nodiscard]] std::string named(const ItemSet& options) const {
    std::vector<std::string> each;
    for (const std::size_t option : options) each.push_back(shell_line(parts_->words_of({option})));
    return listed(each);
  }

  [[nodiscard]] std::string headline() const {
    if (found_->label == Label::kPositive) return "The command does not fail.";
    if (found_->label == Label::kUnknown)
      return "The command gave neither a success nor a failure.";
    if (!found_->fails)
      return "The command prints no such line, though it fails: " + how_it_fails(found_->note);
    if (found_->culprits.empty())
      return "No option is to blame: the command fails in the same way without them.";
    const std::size_t count = found_->culprits.size();
    return fmt::format("It fails because of {}{}.", named(found_->culprits),
                       count > 1 ? " together" : "");
  }

  [[nodiscard]] std::string as_text(const Result& result) const {
    std::string text =
        (result.resume.empty() || found_->fails ? headline()
                                                : "Stopped before the culprits were found.") +
        "\n";
    if (found_->fails) {
      text += fmt::format("  reason: {}\n  fails:  {}\n", how_it_fails(found_->note),
                          shell_line(parts_->command_with(*found_->fails)));
    }
    for (const std::string& note : found_->further_notes)
      text += fmt::format("  then:   {}\n", how_it_fails(note));
    if (found_->works) {
      text += fmt::format("\nIt works without {}:\n  {}\n", named(dropped()),
                          shell_line(parts_->command_with(*found_->works)));
    } else if (!found_->culprits.empty() && result.resume.empty()) {
      text +=
          "\nDropping options did not make it work.\n"
          "If an exit code other than 0 also means that it worked, name it with --yes-codes.\n";
    }
    text += fmt::format("\nTook {}.\n", counted(result.queries.asked(), "run"));
    for (const std::string& note : result.notes) text += printable(note) + "\n";
    if (!found_->works && !timeout_ && outcome_in(found_->note).kind == Outcome::Kind::kTimeout) {
      text += "If the command is only slow, give a long --timeout.\n";
    }
    return result.resume.empty() ? text : text + "To carry on: " + printable(result.resume) + "\n";
  }

  [[nodiscard]] std::string as_json(const Result& result) const {
    const auto words = [](const std::vector<std::string>& all) {
      return boost::json::array(all.begin(), all.end());
    };
    const auto command = [&](const std::optional<ItemSet>& options) {
      return options ? boost::json::value(words(parts_->command_with(*options))) : nullptr;
    };
    const bool has_failed = found_->label == Label::kNegative;
    return json_text(
        boost::json::object{{"format_version", kJsonFormatVersion},
                            {"stopped", !result.resume.empty()},
                            {"culprits", words(parts_->words_of(found_->culprits))},
                            {"reason", reason_in(found_->note)},
                            {"outcome", has_failed ? to_json(outcome_in(found_->note)) : nullptr},
                            {"fails", command(found_->fails)},
                            {"works", command(found_->works)},
                            {"queries", to_json(result.queries)},
                            {"store", result.store}});
  }

  const Options* options_ = nullptr;
  std::vector<std::string> command_;
  std::optional<std::string> pattern_;
  std::optional<double> timeout_;
  std::optional<std::string> store_path_;
  bool json_ = false;
  ProgramFlags flags_;
  std::optional<CommandParts> parts_;
  std::uint64_t help_runs_ = 0;
  SessionSetup setup_;
  std::shared_ptr<Diagnosis> found_ = std::make_shared<Diagnosis>();
};

const Registration<CommandInfo> kWhyCommand(
    {.path = "why",
     .summary = "Find the fewest options of a failing command that make it fail",
     .example = "querist why -- sort -nr -u -k 2 -h /dev/null",
     .make = make<WhyCommand>});

}  // namespace
}  // namespace querist::cli
