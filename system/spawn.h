#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// The one place that starts a process.
namespace querist {

/// In Launch::descriptors: /dev/null.
inline constexpr int kNullDevice = -1;

struct Launch {
  std::vector<std::string> arguments;  ///< The program first, which is found as a shell finds it.
  std::string executable;              ///< Optional: the file to run under that name.
  /// What it gets as its stdin, stdout, stderr and so on.
  std::vector<int> descriptors;
  std::vector<std::string> variables;  ///< Each `NAME=VALUE`; the others are inherited.
  std::string folder;                  ///< Optional: where it starts.
  /// It gets no other descriptors, and a session of its own, which Ctrl-C does not reach.
  bool is_detached = false;
  bool dies_with_this_thread = false;
  bool blocks_signals = false;  ///< Until it unblocks them itself. Otherwise none is blocked.
  /// Runs in the new process just before the program does, with every signal blocked, and returns 0
  /// or an errno. It may neither allocate nor lock. If it forks and stays behind, it must close all
  /// but its `descriptors`, or spawn() waits for it.
  std::function<int()> last_step;
};

/// Returns the process, which the caller must wait for. Throws std::system_error if the program
/// cannot start.
pid_t spawn(const Launch& launch);

/// Waits for `process` to end, and returns its status as waitpid() gives it. Where the system
/// has no status, as when SIGCHLD is ignored, that counts as the exit code 255.
int wait_for(pid_t process);

/// The file that a shell would run for `name`. Empty where it is not on the PATH.
std::string find_executable(const std::string& name);

struct HelperOutput {
  int wait_status = 0;  ///< 0 for success.
  std::string output;
  std::string errors;
};

/// Runs a helper program to its end, or until `should_stop` has it killed. Throws as spawn() does.
HelperOutput run_helper(const std::vector<std::string>& arguments, std::string_view input,
                        const std::function<bool()>& should_stop = {});

}  // namespace querist
