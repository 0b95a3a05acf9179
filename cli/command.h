#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "querist/cli/options.h"

namespace querist::cli {

inline constexpr int kExitFailure = 1;   ///< An oracle's or the system's failure: any Error.
inline constexpr int kExitBadInput = 2;  ///< A wrong call or a bad file: InputError.
inline constexpr int kExitStopped = 3;
inline constexpr int kExitInconsistent = 4;

class Command {
 public:
  virtual ~Command() = default;
  /// `options` lives until run() returns.
  virtual void declare(Options& options) = 0;
  /// Returns the exit code. Results go to stdout, and all else to stderr.
  virtual int run() = 0;
};

struct CommandInfo {
  std::string path;     ///< "diff", "concepts lgg".
  std::string summary;  ///< One line.
  std::string example;  ///< A whole command that works from the project's root; or several lines.
  /// Empty for a command that only groups others, such as "concepts".
  std::function<std::unique_ptr<Command>()> make;
};

/// All that a static Registration<T> has added, anywhere in the program. A subcommand, a kind of
/// oracle and a learner each register in their own file, so no other file lists them.
template <typename T>
std::vector<T>& registered() {
  static std::vector<T> entries;
  return entries;
}

template <typename T>
struct Registration {
  explicit Registration(T entry) { registered<T>().push_back(std::move(entry)); }
};

/// For `make` and its like: `.make = make<DiffCommand>`.
template <typename T>
std::unique_ptr<T> make() {
  return std::make_unique<T>();
}

/// Runs the command that `arguments` name, without the program's own name. Returns the exit code,
/// and lets the command's exceptions pass.
int run_command_line(const std::vector<std::string>& arguments);

/// The arguments of the innermost run_command_line().
const std::vector<std::string>& current_arguments();

}  // namespace querist::cli
