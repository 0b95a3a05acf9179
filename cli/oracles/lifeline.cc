#include "querist/cli/oracles/lifeline.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "querist/logic/error.h"

namespace querist::cli {
namespace {

/// For an oracle to notice that its questions are cancelled, and to stop its programs.
constexpr std::chrono::seconds kWindDown(3);

std::atomic<bool> child_was_terminated = false;

/// A handler, and not SIG_IGN, which the oracle's programs would inherit.
void on_child_signal(int signal) {
  if (signal != SIGTERM) return;
  child_was_terminated = true;
  shutdown(kLifelineDescriptor, SHUT_RD);
}

}  // namespace

void remove_private_socket(const std::string& path) {
  unlink(path.c_str());
  rmdir(path.substr(0, path.rfind('/')).c_str());
}

Lifeline::Lifeline(std::string socket_path) : socket_path_(std::move(socket_path)) {
  if (fcntl(kLifelineDescriptor, F_SETFD, FD_CLOEXEC) != 0) {
    throw InputError(std::string(kLifelineOption) + " is for `querist learn` alone");
  }
  struct sigaction action{};
  action.sa_handler = on_child_signal;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGQUIT, SIGHUP, SIGPIPE, SIGTERM}) {
    sigaction(signal, &action, nullptr);
  }
  // The learner starts its child with all signals blocked, so that none comes too early.
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  watcher_ = std::thread([this] { watch(); });
}

Lifeline::~Lifeline() {
  finished_.set_value();
  shutdown(kLifelineDescriptor, SHUT_RD);
  watcher_.join();
  if (is_serving_) clean_up();
}

void Lifeline::report(ChildReport kind, const std::string& text) {
  if (kind == ChildReport::kReady) is_serving_ = true;
  const std::string message = static_cast<char>(kind) + text + '\0';
  for (std::size_t sent = 0; sent < message.size();) {
    const ssize_t count =
        send(kLifelineDescriptor, message.data() + sent, message.size() - sent, MSG_NOSIGNAL);
    if (count < 0) return;  // The learner is gone, which watch() sees too.
    sent += static_cast<std::size_t>(count);
  }
}

void Lifeline::wait() {
  pollfd end{.fd = kLifelineDescriptor, .events = POLLIN};
  while (poll(&end, 1, -1) < 0) {
  }
}

void Lifeline::watch() {
  wait();
  // An oracle that is still being loaded has nothing to wind down.
  const std::chrono::seconds grace = is_serving_ ? kWindDown : std::chrono::seconds(0);
  if (finished_future_.wait_for(grace) == std::future_status::ready) return;
  clean_up();
  std::_Exit(EXIT_FAILURE);
}

void Lifeline::clean_up() const {
  // After SIGTERM the learner may live on, and start another child in the same folder.
  if (!child_was_terminated) remove_private_socket(socket_path_);
}

}  // namespace querist::cli
