#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value.hpp>

#include "querist/cli/command.h"
#include "querist/cli/oracles/features_option.h"
#include "querist/cli/oracles/oracle_kind.h"
#include "querist/cli/oracles/program_flags.h"
#include "querist/formats/json.h"
#include "querist/oracles/program/command_template.h"
#include "querist/oracles/program/program_oracle.h"
#include "querist/oracles/program/shell_line.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

constexpr std::size_t kDryRunCommands = 5;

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
    flags_.declare(options);
    options.flag("--dry-run", is_dry_run_, "Print a few first commands, and run nothing");
  }

  [[nodiscard]] bool matches(const OracleSpec& spec) const override {
    return spec.name.empty() && !spec.program.empty();
  }

  bool rehearse(const OracleSpec& spec) override {
    if (!is_dry_run_) return false;
    const ProgramOptions options = options_for(spec);
    program_oracle(options);  // Refuses what a real run would.
    const CommandTemplate command(options);
    std::ranges::for_each(command.likely_slips(), print_warning);
    if (options.is_long_lived) fmt::print("{}\n", shell_line(options.command));
    for (const Instance& instance : dry_run_instances(options.schema)) {
      fmt::print("{}\n", options.is_long_lived ? input_for(instance, options.schema)
                                               : ShellLines(options).line(instance, false));
    }
    return true;
  }

  [[nodiscard]] std::function<std::string(const Instance&)> commands(
      const OracleSpec& spec) const override {
    const Warnings left_to_open;
    return [lines = ShellLines(options_for(spec))](const Instance& instance) {
      return lines.line(instance, false);
    };
  }

  Oracle open(const OracleSpec& spec) override {
    const ProgramOptions options = options_for(spec);
    Oracle oracle = program_oracle(options);
    if (!options.is_long_lived) mention_slips(CommandTemplate(options));
    oracle.description.concept_name = spec.concept_name;
    return oracle;
  }

 private:
  [[nodiscard]] ProgramOptions options_for(const OracleSpec& spec) const {
    if (!spec.features_path) {
      throw InputError("a program needs --features FILE, with a line for each feature to vary");
    }
    return flags_.completed({.command = spec.program,
                             .schema = features_in(*spec.features_path),
                             .jobs = spec.jobs,
                             .timeout = spec.timeout,
                             .warn = print_warning});
  }

  ProgramFlags flags_;
  bool is_dry_run_ = false;
};

const Registration<OracleKindInfo> kProgramKind({"a program, after --", make<ProgramKind>});

}  // namespace
}  // namespace querist::cli
