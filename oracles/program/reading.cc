#include "querist/oracles/program/reading.h"

#include <fmt/core.h>
#include <unistd.h>

#include <boost/json/parse.hpp>
#include <boost/json/value.hpp>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "querist/logic/notation.h"
#include "querist/oracles/program/shell_line.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::program {
namespace {

constexpr std::size_t kLongestShown = 1000;
constexpr int kCannotRun = 126;
constexpr int kNotFound = 127;

std::string clipped(const std::string& text) {
  return printable(text.size() <= kLongestShown ? text : text.substr(0, kLongestShown) + "...");
}

[[noreturn]] void throw_no_answer(const Run& run, std::string_view what, std::string_view remedy) {
  // A command without places is the same for every instance, so it does not say which one failed.
  const std::string instance = run.command == run.options.command
                                   ? " on " + clipped(to_text(run.instance, run.options.schema))
                                   : "";
  throw OracleError(fmt::format("the program `{}`{} {}. {}.{}", clipped(shell_line(run.command)),
                                instance, what, remedy, run.output.last_words()));
}

std::optional<Label> label_in(const boost::json::value& json) {
  if (json.is_bool()) return label_of(json.get_bool());
  if (json.is_null()) return Label::kUnknown;
  for (const Label label : {Label::kPositive, Label::kNegative, Label::kUnknown}) {
    if (json.is_string() && std::string_view(json.get_string()) == name_of(label)) return label;
  }
  return std::nullopt;
}

Classification read_line(const std::string& line, const Run& run) {
  boost::json::error_code error;
  const boost::json::value json = boost::json::parse(line, error);
  const boost::json::object* object = json.if_object();
  const boost::json::value* label = object != nullptr ? object->if_contains("label") : &json;
  const boost::json::value* note = object != nullptr ? object->if_contains("note") : nullptr;
  if (error || label == nullptr || !label_in(*label) ||
      (note != nullptr && !note->is_string() && !note->is_null())) {
    throw_no_answer(run, fmt::format("answered `{}`", as_note(line)),
                    R"(An answer is true, false, null or {"label": false, "note": "why"}, on one )"
                    "line; all else belongs on stderr");
  }
  return {*label_in(*label),
          note != nullptr && note->is_string() ? as_note(note->get_string()) : ""};
}

bool is_yes(int code, const ProgramOptions& options) {
  return options.yes_codes[static_cast<std::size_t>(code)];
}

/// A shell exits so for troubles of its own.
bool is_doubtful_no(int code, const ProgramOptions& options) {
  const std::size_t all_but_yes_and_cannot_tell = options.no_codes.size() - 2;
  return (code == kCannotRun || code == kNotFound) &&
         options.no_codes[static_cast<std::size_t>(code)] && !is_yes(code, options) &&
         options.no_codes.count() >= all_but_yes_and_cannot_tell;
}

std::string with_reason(const std::string& what, const std::string& reason) {
  return reason.empty() ? what : what + ": " + reason;
}

/// Empty where the program gave none.
std::string reason_of(const Run& run) {
  std::vector<std::string> lines = run.reasons.likeliest_in(run.output);
  if (const auto picked =
          run.reason_pattern ? run.reason_pattern->line_in(run.output) : std::nullopt) {
    lines = {*picked};
  }
  constexpr std::size_t kMostLines = 12;
  lines.resize(std::min(lines.size(), run.options.is_as_typed ? kMostLines : 1));
  return joined(lines, "\n");
}

Label label_of_exit(int code, const Run& run) {
  if (run.options.is_long_lived) {
    throw_no_answer(run, fmt::format("exited with code {} before it answered", code),
                    "With --long-lived it must answer each line until its input ends");
  }
  if (is_yes(code, run.options)) return Label::kPositive;
  if (run.options.no_codes[static_cast<std::size_t>(code)]) return Label::kNegative;
  if (code == kExitCannotTell) return Label::kUnknown;
  if (code == kCannotRun || code == kNotFound) {
    throw_no_answer(
        run, fmt::format("exited with code {}, as a shell does that cannot start a command", code),
        "If that means no, give --no-codes any");
  }
  throw_no_answer(run, fmt::format("exited with code {}, which is not an answer", code),
                  fmt::format("Add {} to --no-codes or to --yes-codes", code));
}

Classification read_exit(int code, const Run& run) {
  Classification answer{.label = label_of_exit(code, run),
                        .outcome = {Outcome::Kind::kExit, std::to_string(code)}};
  if (run.options.fails_on_reason && run.reason_pattern->line_in(run.output))
    answer.label = Label::kNegative;
  if (answer.label != Label::kPositive) {
    answer.note = reason_of(run);
  } else if (!run.options.is_as_typed) {
    run.reasons.note_success(run.output);
  }
  if (is_doubtful_no(code, run.options))
    answer.note = with_reason(fmt::format("exited with code {}", code), answer.note);
  return answer;
}

Classification read_signal(int signal, const Run& run) {
  const char* description = sigdescr_np(signal);
  const char* name = sigabbrev_np(signal);
  const std::string what = fmt::format("died of signal {} ({})", signal,
                                       description != nullptr ? description : "real-time");
  if (!run.options.on_signal) {
    throw_no_answer(run, what,
                    "If a crash is an answer, give --on-signal no or --on-signal unknown");
  }
  return {.label = *run.options.on_signal,
          .note = run.options.is_long_lived ? what : with_reason(what, reason_of(run)),
          .outcome = {Outcome::Kind::kSignal,
                      name != nullptr ? std::string("SIG") + name : std::to_string(signal)}};
}

Classification read_timeout(const Run& run) {
  const std::string seconds = fmt::format("{:g}", run.timeout);
  const std::string what = fmt::format("{} {} s", kTimeoutNote, seconds);
  if (run.options.on_timeout)
    return {*run.options.on_timeout, what, /*timed_out=*/true, {Outcome::Kind::kTimeout, seconds}};
  throw_no_answer(
      run, what,
      fmt::format("{} --timeout, or if a hang is an answer, give --on-timeout no or "
                  "--on-timeout unknown",
                  run.options.is_long_lived ? "See that it flushes each line, raise --load-time or"
                                            : "Raise"));
}

std::string_view remedy_for_start(int error) {
  if (error == ENOEXEC) return "No shell comes between, so a script needs a #! line";
  if (error == EACCES) return "Make it executable, or name its interpreter first";
  if (error == EAGAIN || error == ENOMEM || error == EMFILE) return "Try fewer --jobs";
  if (error == E2BIG) return "Have it read the instance from stdin";
  return "Check its name, the PATH and any #! line; a file in this folder needs ./ in front";
}

}  // namespace

std::string codes_text(const ProgramOptions::ExitCodes& codes) {
  std::string list;
  for (std::size_t code = 0; code < codes.size(); ++code) {
    if (codes[code]) list += fmt::format("{}{}", list.empty() ? "" : ",", code);
  }
  return list;
}

Classification read_answer(const Event& event, const Run& run) {
  switch (event.kind) {
    case Event::Kind::kLine: return read_line(event.line, run);
    case Event::Kind::kExited: return read_exit(event.number, run);
    case Event::Kind::kSignalled: return read_signal(event.number, run);
    case Event::Kind::kTimedOut: return read_timeout(run);
    case Event::Kind::kNotStarted:
      throw OracleError(fmt::format(
          "cannot start the program `{}`: {}. {}.", clipped(run.command.front()),
          std::generic_category().message(event.number), remedy_for_start(event.number)));
    case Event::Kind::kLost: break;
  }
  throw_no_answer(run, "was stopped from outside", "Run again to carry on");
}

std::optional<std::string> doubt_about(const Event& event, const Run& run) {
  if (event.kind != Event::Kind::kExited || run.options.is_as_typed ||
      !is_doubtful_no(event.number, run.options))
    return {};
  return fmt::format(
      "Warning: `{}` exited with code {}, which --no-codes any takes for a no. From a shell, it "
      "means "
      "that a command {}, which may say nothing about the options. To stop at it, leave --no-codes "
      "out.{}",
      clipped(shell_line(run.command)), event.number,
      event.number == kNotFound ? "was not found" : "could not be run", run.output.last_words());
}

void refuse_sandbox_fault(const std::string& reason, const Run& run) {
  const auto tells_of = [&](int error) {
    return reason.find(std::generic_category().message(error)) != std::string::npos;
  };
  // Root has an overlay on all that can be written. The second is for a file of another user.
  if (geteuid() == 0 || (!tells_of(EROFS) && !tells_of(EOVERFLOW))) return;
  throw_no_answer(run, "failed on a file that the sandbox does not let it write",
                  "Run it on a copy that is your own, or allow the path with --writable PATH");
}

void refuse_unasked_output(std::string_view text, const Run& run) {
  throw OracleError(fmt::format(
      "the program `{}` wrote `{}` with no question open, so its answers may be out of step. With "
      "--long-lived it must write one line for each line that it reads; all else belongs on "
      "stderr.",
      clipped(shell_line(run.command)), as_note(text.substr(0, text.find('\n')))));
}

}  // namespace querist::program
