#include "querist/cli/oracles/program_flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "querist/cli/stored_command.h"
#include "querist/oracles/program/reason.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"

namespace querist::cli {
namespace {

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

}  // namespace

void ProgramFlags::declare_running(Options& options) {
  options.add("--yes-codes", "CODES",
              "The exit codes that mean yes, such as 0,1 for grep or diff (default 0)",
              [this](const std::string& typed) { yes_codes_ = parse_exit_codes(typed, 0); });
  options
      .texts("--writable", "PATH", given_.writable,
             "Keep what runs write in this file or folder, such as a cache; may be repeated")
      .path();
  options.flag("--in-place", given_.is_in_place,
               "Run on the real files. By default, whatever a run writes is thrown away");
}

void ProgramFlags::declare(Options& options) {
  options.texts(
      "--omit", "VALUE", given_.omitted,
      "Leave out an argument that would hold this value, or FEATURE=VALUE; may be repeated");
  options.flag("--split", given_.splits_options,
               "Pass an option with spaces, such as \"-n 1\" or '-n {n}', as several arguments");
  options
      .text("--template", "FILE", template_path_,
            "A file with places such as {name}; each run gets a filled copy as {file}")
      .path();
  declare_running(options);
  options.add(
      "--reason", "PATTERN",
      "Picks the line of output that says why, as for grep -E (default: found by comparing runs)",
      [this](const std::string& typed) {
        const program::LinePattern checked(typed);
        given_.reason_pattern = typed;
      });
  options.add(
      "--no-codes", "CODES",
      "The exit codes that mean no, such as 1,2, or any (default: all but 0 and 125 to 127)",
      [this](const std::string& typed) {
        no_codes_ = typed == "any" ? any_failure() : parse_exit_codes(typed, 1);
      });
  options.choice("--on-signal", on_signal_, {"error", "no", "unknown"},
                 "What a crash means (default no)");
  options.choice("--on-timeout", on_timeout_, {"error", "no", "unknown"},
                 "What a hang means (default no)");
  options.flag("--long-lived", given_.is_long_lived,
               "Start the program once; it reads and writes a line of JSON for each instance");
  options.seconds("--load-time", given_.load_seconds,
                  "With --long-lived: time beyond --timeout for the first answer after a start");
}

ProgramOptions ProgramFlags::completed(ProgramOptions options) const {
  if (given_.is_long_lived && (no_codes_ || yes_codes_)) {
    throw InputError(
        fmt::format("{} does not go with --long-lived, where answers are lines of JSON",
                    no_codes_ ? "--no-codes" : "--yes-codes"));
  }
  if (yes_codes_ && no_codes_ && *no_codes_ != any_failure() && (*yes_codes_ & *no_codes_).any()) {
    throw InputError("an exit code cannot be in both --yes-codes and --no-codes");
  }
  if (given_.is_long_lived && given_.reason_pattern) {
    throw InputError("--reason does not go with --long-lived, where an answer has its own note");
  }
  if (given_.load_seconds > 0 && !given_.is_long_lived)
    throw InputError("--load-time needs --long-lived");
  ProgramOptions all = given_;
  all.command = std::move(options.command);
  all.schema = std::move(options.schema);
  all.jobs = options.jobs;
  all.timeout = options.timeout;
  all.warn = std::move(options.warn);
  all.on_signal = label_for_failure(on_signal_);
  all.on_timeout = label_for_failure(on_timeout_);
  if (template_path_ && given_.is_long_lived)
    throw InputError("--template does not go with --long-lived");
  if (template_path_) {
    all.template_name = std::filesystem::path(*template_path_).filename();
    all.template_text = read_bytes(*template_path_);
  }
  if (no_codes_) all.no_codes = *no_codes_;
  if (yes_codes_) all.yes_codes = *yes_codes_;
  return all;
}

ProgramOptions program_in(const StoreHeader& header, const Schema& features) {
  const StoredCommand command = command_in(header);
  ProgramOptions program{.command = program_of(command), .schema = features};
  if (program.command.empty()) return program;
  ProgramFlags flags;
  Options options;
  flags.declare(options);
  options.seconds("--timeout", program.timeout, "");
  replay(command, options);
  if (const auto typed = options.given("--template")) {
    const auto there = std::filesystem::path(header.directory) / *typed;
    if (std::error_code error; std::filesystem::exists(there, error))
      options.find("--template")->set(there);
  }
  return flags.completed(std::move(program));
}

ProgramOptions program_in(const Options& given, const Schema& features) {
  return program_in(
      StoreHeader{.command = command_of({}, given, [](const Option&) { return true; })}, features);
}

}  // namespace querist::cli
