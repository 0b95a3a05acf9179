#pragma once

#include <array>

// Between Querist and each run of a program stands a small process, the guard. It adopts whatever
// the program leaves running, and kills all of that once the program ends or the socket to Querist
// closes. The kernel closes that socket however Querist dies, so nothing outlives even a SIGKILL.
//
// The guard is a fork of a process with threads, so it allocates nothing and takes no lock.
namespace querist::program {

/// What comes back over the socket. The first report is the one that counts.
struct GuardReport {
  int start_error = 0;  ///< An errno, where the program could not start.
  int wait_status = 0;  ///< Otherwise, as from waitpid().
};

/// Call it just after fork(). `descriptors` are the program's stdin, stdout and stderr, and the
/// socket. It returns only in a further child, which is to exec the program. The guard itself
/// stays, reports, removes the folder `scratch`, and exits.
void become_guard(std::array<int, 4> descriptors, const char* scratch);

/// For that further child, if its exec fails.
[[noreturn]] void report_start_error(int error);

}  // namespace querist::program
