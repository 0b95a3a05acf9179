#include "querist/cli/oracles/child_oracle.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <system_error>
#include <utility>

#include "querist/cli/oracles/lifeline.h"
#include "querist/oracles/grpc/client.h"
#include "querist/oracles/grpc/runtime.h"
#include "querist/system/encoding.h"
#include "querist/system/folders.h"
#include "querist/system/spawn.h"

namespace querist::cli {
namespace {

constexpr int kMostChildRestarts = 5;
constexpr int kChildExitWaitMs = 5000;  // Longer than the child gives itself.

/// A path in a new folder that only this user can enter; in /tmp where $TMPDIR is of no use.
std::string private_socket_path() {
  const std::string preferred = temporary_folder();
  const bool fits = (preferred + "/querist-XXXXXX/oracle").size() <= kLongestSocketPath;
  const bool is_usable = fits && access((preferred + "/.").c_str(), W_OK) == 0;
  return make_private_folder(is_usable ? preferred : "/tmp", "querist-") + "/oracle";
}

/// By its real name, so that `ps` shows it, unless the file has been replaced since the start.
std::string own_executable() {
  constexpr const char* kLink = "/proc/self/exe";
  std::error_code error;
  const std::filesystem::path path = std::filesystem::canonical(kLink, error);
  return error ? kLink : path.string();
}

/// Runs `command` with `lifeline` as its kLifelineDescriptor. Returns 0, or the errno.
int spawn_with_lifeline(const std::vector<std::string>& command, int lifeline, pid_t& process) {
  static_assert(kLifelineDescriptor == 3);
  try {
    // Its stdout goes to stderr, since ours is the result's.
    process = spawn({.arguments = command,
                     .descriptors = {STDIN_FILENO, STDERR_FILENO, STDERR_FILENO, lifeline},
                     .blocks_signals = true});
    return 0;
  } catch (const std::system_error& error) {
    return error.code().value();
  }
}

class ChildProcess {
 public:
  explicit ChildProcess(const std::vector<std::string>& serve_arguments)
      : address_{.socket_path = private_socket_path()},
        command_{own_executable(), "serve", kLifelineOption, "--listen=" + address_.text()} {
    if (!other_encoding().empty()) command_.push_back("--encoding=" + other_encoding());
    command_.insert(command_.end(), serve_arguments.begin(), serve_arguments.end());
  }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() {
    if (lifeline_ >= 0) end();
    remove_private_socket(address_.socket_path);
  }

  [[nodiscard]] const Address& address() const { return address_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  void launch() {
    std::array<int, 2> ends{};
    int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
    if (error == 0) {
      error = spawn_with_lifeline(command_, ends[1], process_);
      close(ends[1]);
      if (error != 0) close(ends[0]);
    }
    if (error != 0) {
      throw Error(fmt::format("cannot start the oracle's process: {}. --in-process needs none",
                              std::strerror(error)));
    }
    lifeline_ = ends[0];
  }

  void await_report() {
    std::string report;
    for (char byte = 0; receive(byte) && byte != '\0';) report += byte;
    if (report.empty()) {
      throw OracleError(fmt::format("the oracle's process {} before it was ready", fate(end())));
    }
    const auto kind = static_cast<ChildReport>(report.front());
    report.erase(0, 1);
    if (kind == ChildReport::kBadInput) throw InputError(report);
    if (kind != ChildReport::kReady) throw OracleError(report);
    name_ = report;
  }

  void revive() {
    const std::scoped_lock lock(mutex_);
    if (lifeline_ >= 0) {
      if (!has_ended(0)) return;
      last_status_ = end();
    }
    if (restarts_ == kMostChildRestarts) {
      throw OracleError(fmt::format("the process of the oracle {} {}, after {} restarts", name_,
                                    fate(last_status_), restarts_));
    }
    ++restarts_;
    fmt::print(stderr, "querist: the process of the oracle {} {}; starting it again\n", name_,
               fate(last_status_));
    launch();
    await_report();
  }

 private:
  static std::string fate(int status) {
    if (!WIFSIGNALED(status)) return fmt::format("exited with code {}", WEXITSTATUS(status));
    return fmt::format("died of signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
  }

  bool receive(char& byte) const {
    ssize_t count = 0;
    while ((count = read(lifeline_, &byte, 1)) < 0 && errno == EINTR) {
    }
    return count == 1;
  }

  [[nodiscard]] bool has_ended(int wait_ms) const {
    pollfd hang_up{.fd = lifeline_};
    int ready = 0;
    while ((ready = poll(&hang_up, 1, wait_ms)) < 0 && errno == EINTR) {
    }
    return ready > 0;
  }

  /// Lets go of the child and waits for it. Returns its wait status.
  int end() {
    shutdown(lifeline_, SHUT_WR);
    if (!has_ended(kChildExitWaitMs)) kill(process_, SIGKILL);
    const int status = wait_for(process_);
    close(std::exchange(lifeline_, -1));
    return status;
  }

  Address address_;
  std::vector<std::string> command_;
  std::string name_;
  std::mutex mutex_;
  pid_t process_ = 0;
  int lifeline_ = -1;
  int last_status_ = 0;
  int restarts_ = 0;
};

}  // namespace

Oracle start_child_oracle(const OracleSpec& spec, const std::vector<std::string>& serve_arguments) {
  const auto child = std::make_shared<ChildProcess>(serve_arguments);
  child->launch();
  start_grpc_runtime();  // While the child loads.
  child->await_report();
  // The child itself times a program, and --on-timeout may make an answer of that.
  return connect_oracle(child->address(),
                        {.name = child->name(),
                         .timeout = spec.program.empty() ? spec.timeout : std::nullopt,
                         .revive_child = [child] { child->revive(); }});
}

}  // namespace querist::cli
