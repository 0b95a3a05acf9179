#pragma once

#include <string>
#include <vector>

namespace querist::program {

struct Printed {
  bool has_worked = false;
  std::string output;  ///< All of stdout.
  std::string errors;  ///< The start and the end of stderr.
};

/// Runs a command with no input, protected as the runs of an oracle are; what it writes in the
/// folder `writable` is kept. Throws OracleError where it cannot start, or takes over `seconds`.
Printed run_once(const std::vector<std::string>& command, double seconds,
                 const std::string& writable = "");

}  // namespace querist::program
