#pragma once

#include <bitset>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "querist/oracles/interfaces/oracle.h"

namespace querist {

inline constexpr int kExitCannotTell = 125;  ///< As for `git bisect run`.

/// How the note of an answer starts that is none, but stands for a run past its timeout.
inline constexpr std::string_view kTimeoutNote = "gave no answer in";

/// A program as a membership oracle; docs/programs.md has the contract.
struct ProgramOptions {
  using ExitCodes = std::bitset<256>;

  std::vector<std::string> command;  ///< See CommandTemplate.
  Schema schema;
  /// Keeps the program running, with one line of JSON in and one out for each instance.
  bool is_long_lived = false;
  std::size_t jobs = 1;  ///< The most copies that run at once.
  /// For one answer, in seconds. By default a limit follows the times seen so far; a long-lived
  /// program then has none.
  std::optional<double> timeout;
  double load_seconds = 0;  ///< Added to that for the first answer after each start.

  /// By default all but those with which a shell says that it could not start a command.
  ExitCodes no_codes = ExitCodes().set().reset(0).reset(kExitCannotTell).reset(126).reset(127);
  /// What a crash and a hang mean. Without a label, each is an error.
  std::optional<Label> on_signal = Label::kNegative;
  std::optional<Label> on_timeout = Label::kNegative;

  /// An argument that would hold one of these is left out. Each is `VALUE` or `FEATURE=VALUE`.
  std::vector<std::string> omitted;
  bool splits_options = false;  ///< An option with spaces, such as `-n 1`, is several arguments.
  /// Picks the line that gives the reason for a "no", as for `grep -E`.
  std::optional<std::string> reason_pattern;
  /// Told that there is no sandbox, and once of each exit code above 125 that counts as a "no" only
  /// because every code does.
  std::function<void(const std::string&)> warn;
  ExitCodes yes_codes = 1U;  ///< These count before `no_codes`.

  /// By default each run starts from the same files, and what it writes is thrown away. A
  /// long-lived program always runs in place.
  bool is_in_place = false;
  std::vector<std::string> writable;  ///< Files and folders in which what runs write is kept.

  /// A file with places, of which each run gets a filled copy as `{file}`: its name and its text.
  std::string template_name;
  std::string template_text;

  /// If set, it gives each run's arguments in the place of `command`.
  std::function<std::vector<std::string>(const Instance&)> arguments_for;
  /// `command` is a user's own, with no places. It gets no input, and a refusal's note has its
  /// outcome and all likely reasons, a line each.
  bool is_as_typed = false;
  bool fails_on_reason =
      false;  ///< A run with a line of `reason_pattern` is a no, however it ends.
};

/// The oracle is thread-safe, and starts nothing before its first question. No process that a run
/// starts outlives that run or this process. Throws InputError for a bad command.
///
/// A question throws InputError for an instance that does not fit the schema, and OracleError
/// where the program gives no answer. An instance with unknown values gets "cannot tell".
Oracle program_oracle(ProgramOptions options);

}  // namespace querist
