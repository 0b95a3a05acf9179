#pragma once

// Between Querist and each run of a program stands a small process, the guard. It adopts whatever
// the program leaves running, and kills all of that once the program ends or the socket to Querist
// closes. The kernel closes that socket however Querist dies, so nothing outlives even a SIGKILL.
//
// The guard is a fork of a process with threads, so it allocates nothing and takes no lock.
namespace querist::program {

/// The Launch::last_step of a detached process whose descriptors are the program's stdin, stdout
/// and stderr, and the socket. It returns only in a further child, which is to exec the program.
/// The guard itself stays, sends the program's wait status as an int, removes the folder `scratch`,
/// and exits.
int become_guard(const char* scratch);

/// A script for /bin/sh that removes the folder "$0", read-only parts included.
inline constexpr const char* kRemoveFolder =
    R"(/bin/rm -rf -- "$0" || { /bin/chmod -R u+rwx -- "$0"; /bin/rm -rf -- "$0"; })";

}  // namespace querist::program
