#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value.hpp>

#include "querist/cli/command.h"
#include "querist/cli/oracles/oracle_kind.h"
#include "querist/formats/escape.h"
#include "querist/formats/file.h"
#include "querist/formats/json.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/text.h"
#include "querist/learner/scaling/scaled_oracle.h"
#include "querist/oracles/program/command_template.h"
#include "querist/oracles/program/program_oracle.h"
#include "querist/oracles/program/reason.h"

namespace querist::cli {
namespace {

constexpr std::size_t kDryRunCommands = 5;

ProgramOptions::ExitCodes parse_exit_codes(const std::string& text, std::size_t least) {
  ProgramOptions::ExitCodes codes;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    try {
      codes.set(parse_count(text.substr(start, end - start), least, codes.size() - 1));
    } catch (const InputError&) {
      throw InputError(
          fmt::format(R"(expected exit codes from {0} to 255, such as {0},{1}, but got "{2}")",
                      least, least + 1, printable(text)));
    }
    start = end + 1;
  }
  return codes;
}

ProgramOptions::ExitCodes any_failure() {
  return ProgramOptions::ExitCodes().set().reset(0).reset(kExitCannotTell);
}

std::optional<Label> label_for_failure(const std::string& choice) {
  if (choice == "error") return std::nullopt;
  return choice == "no" ? Label::kNegative : Label::kUnknown;
}

/// Every feature at its first value, then at its last, then each in turn at its last.
std::vector<Instance> dry_run_instances(const Schema& schema) {
  std::vector<Value> first;
  std::vector<Value> last;
  for (const Feature& feature : schema) {
    first.push_back(feature.min);
    last.push_back(feature.max);
  }
  std::vector<Instance> instances{Instance(first), Instance(last)};
  for (std::size_t i = 0; i < schema.size() && instances.size() < kDryRunCommands; ++i) {
    const Instance one = instances.front().with(i, last[i]);
    if (std::ranges::count(instances, one) == 0) instances.push_back(one);
  }
  return instances;
}

std::string input_for(const Instance& instance, const Schema& schema) {
  return std::string(trimmed(json_line(to_json(instance, schema))));
}

/// What to type for one run; with its input, where the arguments carry no feature.
std::string shell_line(const CommandTemplate& command, const Instance& instance,
                       const Schema& schema) {
  const std::string line = command_text(command.filled(instance));
  return printable(
      command.has_places() ? line : line + " <<< " + command_text({input_for(instance, schema)}));
}

void print_warning(const std::string& sentence) { fmt::print(stderr, "{}\n", sentence); }

void mention_slips(const CommandTemplate& command) {
  constexpr std::size_t kNamed = 5;
  std::ranges::for_each(command.likely_slips(), print_warning);
  const auto unused = command.unused_features();
  if (unused.empty()) return;
  fmt::print(stderr,
             "No {{}} or {{name}} in the command carries {}, so the program gets that only as JSON "
             "on its standard input.\n",
             printable(first_few(unused, kNamed)));
}

class ProgramKind : public OracleKind {
 public:
  void declare(Options& options) override {
    options.group("A program as the oracle: -- PROGRAM ARG...");
    options.texts(
        "--omit", "VALUE", omitted_,
        "Leave out an argument that would hold this value, or FEATURE=VALUE; may be repeated");
    options.flag("--split", splits_options_,
                 "Pass an option with spaces, such as \"-n 1\" or '-n {n}', as several arguments");
    options.add("--reason", "PATTERN",
                "Picks the line of output that says why, as for grep -E (default: the first error)",
                [this](const std::string& typed) {
                  const program::LinePattern checked(typed);
                  reason_pattern_ = typed;
                });
    options.add("--no-codes", "CODES",
                "The exit codes that mean no, such as 1,2, or any but 0 and 125 (default 1)",
                [this](const std::string& typed) {
                  no_codes_ = typed == "any" ? any_failure() : parse_exit_codes(typed, 1);
                });
    options.add("--yes-codes", "CODES",
                "The exit codes that mean yes, such as 0,1 for grep or diff (default 0)",
                [this](const std::string& typed) { yes_codes_ = parse_exit_codes(typed, 0); });
    options.choice("--on-signal", on_signal_, {"error", "no", "unknown"},
                   "What a crash means (default error)");
    options.choice("--on-timeout", on_timeout_, {"error", "no", "unknown"},
                   "What a run that passes --timeout means (default error)");
    options
        .texts("--writable", "PATH", writable_,
               "Keep what runs write in this file or folder, such as a cache; may be repeated")
        .path();
    options.flag("--in-place", is_in_place_,
                 "Run on the real files. By default, whatever a run writes is thrown away");
    options.flag("--long-lived", is_long_lived_,
                 "Start the program once; it reads and writes a line of JSON for each instance");
    options.seconds("--load-time", load_seconds_,
                    "With --long-lived: time beyond --timeout for the first answer after a start");
    options.flag("--dry-run", is_dry_run_, "Print a few first commands, and run nothing");
  }

  [[nodiscard]] bool matches(const OracleSpec& spec) const override {
    return spec.name.empty() && !spec.program.empty();
  }

  [[nodiscard]] bool is_scaled_for_rules() const override { return false; }

  bool rehearse(const OracleSpec& spec) override {
    if (!is_dry_run_) return false;
    const ProgramOptions options = options_for(spec);
    program_oracle(options);  // Refuses what a real run would.
    const CommandTemplate command(options);
    std::ranges::for_each(command.likely_slips(), print_warning);
    if (is_long_lived_) fmt::print("{}\n", printable(command_text(options.command)));
    for (const Instance& instance : dry_run_instances(options.schema)) {
      fmt::print("{}\n", is_long_lived_ ? input_for(instance, options.schema)
                                        : shell_line(command, instance, options.schema));
    }
    return true;
  }

  [[nodiscard]] std::function<std::string(const Instance&)> commands(
      const OracleSpec& spec) const override {
    const Warnings left_to_open;
    const ProgramOptions options = options_for(spec);
    return [command = CommandTemplate(options), schema = options.schema](const Instance& instance) {
      return shell_line(command, instance, schema);
    };
  }

  Oracle open(const OracleSpec& spec) override {
    const ProgramOptions options = options_for(spec);
    Oracle oracle = program_oracle(options);
    if (!is_long_lived_) mention_slips(CommandTemplate(options));
    oracle.description.concept_name = spec.concept_name;
    return spec.scale ? scaled_oracle(std::move(oracle)) : oracle;
  }

 private:
  [[nodiscard]] ProgramOptions options_for(const OracleSpec& spec) const {
    if (!spec.features_path) {
      throw InputError("a program needs --features FILE, with a line for each feature to vary");
    }
    if (on_timeout_ != "error" && !spec.timeout) throw InputError("--on-timeout needs --timeout");
    if (is_long_lived_ && (no_codes_ || yes_codes_)) {
      throw InputError(
          fmt::format("{} does not go with --long-lived, where answers are lines of JSON",
                      no_codes_ ? "--no-codes" : "--yes-codes"));
    }
    if (yes_codes_ && no_codes_ && *no_codes_ != any_failure() &&
        (*yes_codes_ & *no_codes_).any()) {
      throw InputError("an exit code cannot be in both --yes-codes and --no-codes");
    }
    if (is_long_lived_ && reason_pattern_) {
      throw InputError("--reason does not go with --long-lived, where an answer has its own note");
    }
    if (load_seconds_ > 0 && !is_long_lived_) throw InputError("--load-time needs --long-lived");
    ProgramOptions options{.command = spec.program,
                           .schema = read_features(*spec.features_path),
                           .is_long_lived = is_long_lived_,
                           .jobs = spec.jobs,
                           .timeout = spec.timeout,
                           .load_seconds = load_seconds_,
                           .on_signal = label_for_failure(on_signal_),
                           .on_timeout = label_for_failure(on_timeout_),
                           .omitted = omitted_,
                           .splits_options = splits_options_,
                           .reason_pattern = reason_pattern_,
                           .warn = print_warning,
                           .is_in_place = is_in_place_,
                           .writable = writable_};
    if (no_codes_) options.no_codes = *no_codes_;
    if (yes_codes_) options.yes_codes = *yes_codes_;
    return options;
  }

  std::vector<std::string> omitted_;
  bool splits_options_ = false;
  std::optional<std::string> reason_pattern_;
  std::optional<ProgramOptions::ExitCodes> no_codes_;
  std::optional<ProgramOptions::ExitCodes> yes_codes_;
  std::string on_signal_ = "error";
  std::string on_timeout_ = "error";
  double load_seconds_ = 0;
  bool is_long_lived_ = false;
  bool is_dry_run_ = false;
  bool is_in_place_ = false;
  std::vector<std::string> writable_;
};

const Registration<OracleKindInfo> kProgramKind({"a program, after --", make<ProgramKind>});

}  // namespace
}  // namespace querist::cli
