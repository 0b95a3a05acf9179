#pragma once

#include "querist/oracles/program/process.h"
#include "querist/oracles/program/program_oracle.h"
#include "querist/oracles/program/reason.h"

namespace querist::program {

/// A run of the program on one instance, as messages name it.
struct Run {
  const ProgramOptions& options;
  const std::vector<std::string>& command;
  const Instance& instance;
  const Output& output;
  const std::optional<LinePattern>& reason_pattern;
  Reasons& reasons;
  double timeout = 0;  ///< In seconds.
};

/// What `event` says of the instance. Where it says nothing, throws an OracleError that names the
/// option that would make it an answer.
Classification read_answer(const Event& event, const Run& run);

/// What the user should be told where `event` was taken for a "no" that it may well not be.
std::optional<std::string> doubt_about(const Event& event, const Run& run);

/// Throws the OracleError for a long-lived program that wrote `text` with no question open.
[[noreturn]] void refuse_unasked_output(std::string_view text, const Run& run);

/// Throws an OracleError where a run in the sandbox failed for `reason`, and that is about a file
/// which it could write outside.
void refuse_sandbox_fault(const std::string& reason, const Run& run);

/// As they are typed: "1,2".
std::string codes_text(const ProgramOptions::ExitCodes& codes);

}  // namespace querist::program
