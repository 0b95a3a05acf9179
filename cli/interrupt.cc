#include "querist/cli/interrupt.h"

#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <thread>

namespace querist::cli {
namespace {

constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP};
constexpr int kExitBySignal = 128;

// A handler may do next to nothing, so it only wakes the watcher.
std::atomic<int> first_signal = 0;
sem_t wake_up;
std::thread watcher;
std::array<struct sigaction, kSignals.size()> earlier_actions;

void note_signal(int signal) {
  int earlier = 0;
  if (first_signal.compare_exchange_strong(earlier, signal)) {
    sem_post(&wake_up);
  } else if (signal == SIGINT && earlier == SIGINT) {
    _exit(kExitBySignal + signal);
  }
}

std::string_view signal_name(int signal) {
  if (signal == SIGINT) return "Ctrl-C";
  return signal == SIGTERM ? "SIGTERM" : "SIGHUP";
}

}  // namespace

InterruptScope::InterruptScope(std::function<void(std::string_view)> on_signal) {
  first_signal = 0;
  sem_init(&wake_up, 0, 0);
  watcher = std::thread([on_signal = std::move(on_signal)] {
    while (sem_wait(&wake_up) != 0) {
    }
    if (first_signal != 0 && on_signal) on_signal(signal_name(first_signal));
  });
  struct sigaction action{};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals[i], nullptr, &earlier_actions[i]);
    const bool under_nohup = kSignals[i] == SIGHUP && earlier_actions[i].sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(kSignals[i], &action, nullptr);
  }
}

InterruptScope::~InterruptScope() {
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals[i], &earlier_actions[i], nullptr);
  }
  sem_post(&wake_up);
  watcher.join();
  sem_destroy(&wake_up);
}

bool InterruptScope::interrupted() { return first_signal != 0; }

}  // namespace querist::cli
