#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/cli/options.h"
#include "querist/oracles/program/program_oracle.h"

namespace querist::cli {

/// The options that say how to run a program, and how to read what it does.
class ProgramFlags {
 public:
  void declare(Options& options);
  /// Completes `options`, which has the command, the features and the timeout. Throws InputError
  /// for options that do not go together.
  [[nodiscard]] ProgramOptions completed(ProgramOptions options) const;

 private:
  ProgramOptions given_;
  std::optional<ProgramOptions::ExitCodes> no_codes_;
  std::optional<ProgramOptions::ExitCodes> yes_codes_;
  std::string on_signal_ = "error";
  std::string on_timeout_ = "error";
};

/// The program of a stored `querist learn`, with no command if that has none.
ProgramOptions program_in(const std::vector<std::string>& stored_command, const Schema& features);

}  // namespace querist::cli
