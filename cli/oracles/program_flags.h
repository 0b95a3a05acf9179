#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/cli/options.h"
#include "querist/learner/session/answer_store.h"
#include "querist/oracles/program/program_oracle.h"

namespace querist::cli {

/// The options that say how to run a program, and how to read what it does.
class ProgramFlags {
 public:
  void declare(Options& options);
  /// Just those that are not about places in the command.
  void declare_running(Options& options);
  /// Completes `options`, which has the command, the features and the timeout. Throws InputError
  /// for options that do not go together.
  [[nodiscard]] ProgramOptions completed(ProgramOptions options) const;

 private:
  ProgramOptions given_;
  std::optional<std::string> template_path_;
  std::optional<ProgramOptions::ExitCodes> no_codes_;
  std::optional<ProgramOptions::ExitCodes> yes_codes_;
  std::string on_signal_ = "no";
  std::string on_timeout_ = "no";
};

/// The program of a stored `querist learn`, with no command if that has none.
ProgramOptions program_in(const StoreHeader& header, const Schema& features);
/// Likewise of the one that has these options.
ProgramOptions program_in(const Options& given, const Schema& features);

}  // namespace querist::cli
