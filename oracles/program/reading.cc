#include "querist/oracles/program/reading.h"

#include <fmt/core.h>
#include <unistd.h>

#include <boost/json/parse.hpp>
#include <boost/json/value.hpp>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "querist/formats/escape.h"
#include "querist/logic/notation.h"
#include "querist/oracles/program/command_template.h"

namespace querist::program {
namespace {

constexpr std::size_t kLongestShown = 1000;

std::string clipped(const std::string& text) {
  return printable(text.size() <= kLongestShown ? text : text.substr(0, kLongestShown) + "...");
}

[[noreturn]] void throw_no_answer(const Run& run, std::string_view what, std::string_view remedy) {
  // A command without places is the same for every instance, so it does not say which one failed.
  const std::string instance = run.command == run.options.command
                                   ? " on " + clipped(to_text(run.instance, run.options.schema))
                                   : "";
  throw OracleError(fmt::format("the program `{}`{} {}. {}.{}", clipped(command_text(run.command)),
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

/// A shell exits with 126 and above for troubles of its own.
bool is_doubtful_no(int code, const ProgramOptions& options) {
  const auto is_no = [&](int other) { return options.no_codes[static_cast<std::size_t>(other)]; };
  const std::size_t all_but_yes_and_cannot_tell = options.no_codes.size() - 2;
  return code > kExitCannotTell && is_no(code) && !is_yes(code, options) &&
         options.no_codes.count() >= all_but_yes_and_cannot_tell;
}

std::string with_reason(const std::string& what, const std::string& reason) {
  return reason.empty() ? what : what + ": " + reason;
}

Classification read_exit(int code, const Run& run) {
  if (run.options.is_long_lived) {
    throw_no_answer(run, fmt::format("exited with code {} before it answered", code),
                    "With --long-lived it must answer each line until its input ends");
  }
  if (is_yes(code, run.options)) return {Label::kPositive};
  const std::string reason = reason_in(run.output, run.reason_pattern);
  if (is_doubtful_no(code, run.options)) {
    return {Label::kNegative, with_reason(fmt::format("exited with code {}", code), reason)};
  }
  if (run.options.no_codes[static_cast<std::size_t>(code)]) return {Label::kNegative, reason};
  if (code == kExitCannotTell) return {Label::kUnknown, reason};
  const auto with_code = [&](ProgramOptions::ExitCodes codes) {
    return codes_text(codes.set(static_cast<std::size_t>(code)));
  };
  throw_no_answer(run, fmt::format("exited with code {}, which is not an answer", code),
                  fmt::format("If it means no, give --no-codes {} or --no-codes any; if it means "
                              "yes, start anew with --yes-codes {}",
                              with_code(run.options.no_codes & ~run.options.yes_codes),
                              with_code(run.options.yes_codes)));
}

Classification read_signal(int signal, const Run& run) {
  const char* description = sigdescr_np(signal);
  const std::string what = fmt::format("died of signal {} ({})", signal,
                                       description != nullptr ? description : "real-time");
  if (!run.options.on_signal) {
    throw_no_answer(run, what,
                    "If a crash is an answer, give --on-signal no or --on-signal unknown");
  }
  if (run.options.is_long_lived) return {*run.options.on_signal, what};
  return {*run.options.on_signal, with_reason(what, reason_in(run.output, run.reason_pattern))};
}

Classification read_timeout(const Run& run) {
  const std::string what = fmt::format("{} {:g} s", kTimeoutNote, run.options.timeout.value_or(0));
  if (run.options.on_timeout) return {*run.options.on_timeout, what, /*timed_out=*/true};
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
  if (event.kind != Event::Kind::kExited || !is_doubtful_no(event.number, run.options)) return {};
  constexpr int kCannotRun = 126;
  constexpr int kNotFound = 127;
  std::string_view meaning = "a command crashed or was killed";
  if (event.number == kCannotRun) meaning = "a command could not be run";
  if (event.number == kNotFound) meaning = "a command was not found";
  return fmt::format(
      "Warning: `{}` exited with code {}, which --no-codes any takes for a no. From a shell, such "
      "a "
      "code means that {}, which may say nothing about the options. To stop at it instead, list "
      "the "
      "codes that do mean no, as in --no-codes 1,2.{}",
      clipped(command_text(run.command)), event.number, meaning, run.output.last_words());
}

void refuse_sandbox_fault(const Run& run) {
  // Root has an overlay on everything that can be written at all.
  if (geteuid() == 0) return;
  for (const std::string& line : run.output.errors().lines()) {
    const auto tells_of = [&](int error) {
      return line.find(std::generic_category().message(error)) != std::string::npos;
    };
    // An overlay gives the second for a file of another user or group.
    if (!tells_of(EROFS) && !tells_of(EOVERFLOW)) continue;
    const bool is_the_reason = as_note(line) == reason_in(run.output, run.reason_pattern);
    if (!is_the_reason) continue;
    throw_no_answer(run, "failed on a file that the sandbox does not let it write",
                    "Run it on a copy that is your own, or allow the path with --writable PATH");
  }
}

void refuse_unasked_output(std::string_view text, const Run& run) {
  throw OracleError(fmt::format(
      "the program `{}` wrote `{}` with no question open, so its answers may be out of step. With "
      "--long-lived it must write one line for each line that it reads; all else belongs on "
      "stderr.",
      clipped(command_text(run.command)), as_note(text.substr(0, text.find('\n')))));
}

}  // namespace querist::program
