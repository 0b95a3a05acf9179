#pragma once

#include "querist/oracles/program/process.h"
#include "querist/oracles/program/program_oracle.h"

namespace querist::program {

/// A run of the program on one instance, as messages name it.
struct Run {
  const ProgramOptions& options;
  const std::vector<std::string>& command;
  const Instance& instance;
  const Output& output;
};

/// What `event` says of the instance. Where it says nothing, throws an OracleError that names the
/// option that would make it an answer.
Classification read_answer(const Event& event, const Run& run);

/// Throws the OracleError for a long-lived program that wrote `text` with no question open.
[[noreturn]] void refuse_unasked_output(std::string_view text, const Run& run);

}  // namespace querist::program
