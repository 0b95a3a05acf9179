#pragma once

#include <atomic>
#include <future>
#include <string>
#include <thread>

// A learner and its child oracle share a socket pair, the lifeline. The child sends one report over
// it: a letter, a text and a zero byte. The learner sends nothing, and when its end closes, which
// the kernel sees to even after SIGKILL, the child ends.
namespace querist::cli {

/// The child finds its end under this number, and is told so by this option of `serve`.
inline constexpr int kLifelineDescriptor = 3;
inline constexpr const char* kLifelineOption = "--lifeline";

enum class ChildReport : char {
  kReady = 'R',     ///< The text is the oracle's name.
  kBadInput = 'I',  ///< The text is the message of an InputError.
  kFailed = 'F',    ///< The text is the message of any other error.
};

/// Removes a child's socket and the private folder that holds it.
void remove_private_socket(const std::string& path);

/// The child's end. While it lives, the terminal's signals leave the process alone, since the
/// learner gets them too and needs its oracle until it has stopped.
class Lifeline {
 public:
  explicit Lifeline(std::string socket_path);
  Lifeline(const Lifeline&) = delete;
  Lifeline& operator=(const Lifeline&) = delete;
  ~Lifeline();

  void report(ChildReport kind, const std::string& text);
  /// Returns once the learner lets go, or on SIGTERM. If this object still lives a few seconds
  /// after that, the process is ended by force.
  static void wait();

 private:
  void watch();
  void clean_up() const;

  std::string socket_path_;
  std::atomic<bool> is_serving_ = false;
  std::promise<void> finished_;
  std::future<void> finished_future_ = finished_.get_future();
  std::thread watcher_;
};

}  // namespace querist::cli
