#pragma once

#include <functional>
#include <mutex>
#include <optional>

#include "querist/oracles/program/program_oracle.h"
#include "querist/oracles/program/sandbox.h"
#include "querist/oracles/program/spare_copies.h"

namespace querist::program {

/// Keeps the runs of a program from harming the user's files: by a sandbox, or where the system
/// allows none, by spare copies. Thread-safe, and idle until the first run.
class Protection {
 public:
  /// Gets the sandbox to run in, or null. No process of the run is left when it returns.
  using Trial = std::function<Classification(const Sandbox*)>;

  /// `options` must outlive it.
  explicit Protection(const ProgramOptions& options) : options_(options) {}

  /// Throws OracleError where `command` changed a real file, which is then restored.
  Classification run(const std::vector<std::string>& command, const Trial& trial);

 private:
  void choose();
  Classification run_with_copies(const std::vector<std::string>& command, const Trial& trial);

  const ProgramOptions& options_;
  std::mutex mutex_;
  std::optional<Sandbox> sandbox_;
  std::optional<SpareCopies> copies_;
  std::string why_no_sandbox_;
};

}  // namespace querist::program
