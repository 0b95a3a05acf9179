#pragma once

#include <functional>
#include <string_view>

namespace querist::cli {

/// While it lives, Ctrl-C, SIGTERM and SIGHUP don't kill the program: the first of them sets
/// interrupted() and calls `on_signal` on a thread of its own, and a second Ctrl-C ends the
/// program at once. One at a time.
class InterruptScope {
 public:
  /// `on_signal` gets "Ctrl-C", "SIGTERM" or "SIGHUP".
  explicit InterruptScope(std::function<void(std::string_view)> on_signal = {});
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;
  ~InterruptScope();

  [[nodiscard]] static bool interrupted();
};

}  // namespace querist::cli
