#include "querist/oracles/program/guard.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstddef>
#include <cstring>
#include <string_view>

namespace querist::program {
namespace {

constexpr int kGuardSocket = 3;

pid_t leading_pid(std::string_view text) {
  pid_t pid = 0;
  std::from_chars(text.data(), text.data() + text.size(), pid);
  return pid;
}

pid_t parent_of(int proc, const char* pid) {
  const int folder = openat(proc, pid, O_RDONLY | O_DIRECTORY);
  const int file = openat(folder, "stat", O_RDONLY);
  std::array<char, 256> buffer{};
  const ssize_t size = read(file, buffer.data(), buffer.size());
  close(file);
  close(folder);
  // "PID (NAME) STATE PARENT ...", where NAME may hold anything.
  const std::string_view stat(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  const std::size_t name_end = stat.rfind(')');
  if (name_end == std::string_view::npos) return 0;
  return leading_pid(stat.substr(std::min(stat.size(), name_end + std::strlen(") S "))));
}

/// Kills and reaps each child of the guard, whose own children then become the guard's. Returns
/// whether there was one that could be killed.
bool kill_children() {
  const int proc = open("/proc", O_RDONLY | O_DIRECTORY);
  bool killed = false;
  alignas(dirent64) std::array<char, 4096> entries{};
  for (ssize_t size = 0; (size = getdents64(proc, entries.data(), entries.size())) > 0;) {
    for (const char* at = entries.data(); at < entries.data() + size;) {
      const char* name = at + offsetof(dirent64, d_name);
      const pid_t pid = leading_pid(name);
      if (pid > 0 && parent_of(proc, name) == getpid() && kill(pid, SIGKILL) == 0) {
        waitpid(pid, nullptr, 0);
        killed = true;
      }
      decltype(dirent64::d_reclen) length = 0;
      std::memcpy(&length, at + offsetof(dirent64, d_reclen), sizeof length);
      at += length;
    }
  }
  close(proc);
  return killed;
}

/// Reaps the children that have ended, but not `program`: while that is unreaped, its id cannot
/// pass to another process group. Returns whether it has ended.
bool has_ended(pid_t program) {
  for (;;) {
    siginfo_t child{};
    waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT);
    if (child.si_pid == 0 || child.si_pid == program) return child.si_pid == program;
    waitpid(child.si_pid, nullptr, 0);
  }
}

/// Returns whether the program ended by itself.
bool watch(pid_t program, int signals) {
  std::array<pollfd, 2> sources{{{kGuardSocket, POLLIN, 0}, {signals, POLLIN, 0}}};
  while (!has_ended(program)) {
    if (poll(sources.data(), sources.size(), -1) < 0) continue;
    signalfd_siginfo signal{};
    if (sources[0].revents != 0 || read(signals, &signal, sizeof signal) < 0 ||
        signal.ssi_signo != SIGCHLD) {
      return false;
    }
  }
  return true;
}

[[noreturn]] void guard(pid_t program, const sigset_t& watched, const char* scratch) {
  closefrom(kGuardSocket + 1);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) close(stream);
  const int signals = signalfd(-1, &watched, SFD_CLOEXEC);
  const bool ended = signals >= 0 && watch(program, signals);
  kill(-program, SIGKILL);
  int status = 0;
  if (ended || kill(program, SIGKILL) == 0) waitpid(program, &status, 0);
  while (waitpid(-1, nullptr, WNOHANG) >= 0 && kill_children()) {
  }
  // A death that the guard caused says nothing about the instance.
  if (ended) send(kGuardSocket, &status, sizeof status, MSG_NOSIGNAL);
  if (rmdir(scratch) != 0) execl("/bin/sh", "sh", "-c", kRemoveFolder, scratch, nullptr);
  _exit(0);
}

}  // namespace

int become_guard(const char* scratch) {
  prctl(PR_SET_NAME, "program-guard");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  fcntl(kGuardSocket, F_SETFD, FD_CLOEXEC);
  sigset_t watched;
  sigemptyset(&watched);
  for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&watched, number);
  const pid_t program = fork();
  if (program < 0) return errno;
  if (program > 0) guard(program, watched, scratch);

  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  return 0;
}

}  // namespace querist::program
