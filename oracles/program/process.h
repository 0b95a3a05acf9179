#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "querist/oracles/program/command_template.h"
#include "querist/oracles/program/output.h"

namespace querist::program {

class Sandbox;

/// What a wait came to.
struct Event {
  enum class Kind : std::uint8_t {
    kLine,        ///< A line on stdout; only in a conversation.
    kExited,      ///< `number` is the exit code.
    kSignalled,   ///< `number` is the signal.
    kTimedOut,    ///< The program is still running.
    kNotStarted,  ///< `number` is an errno.
    kLost,        ///< Somebody else stopped the guard.
  };

  Kind kind = Kind::kLost;
  int number = 0;
  std::string line;
};

/// One run of a program, under a guard (see guard.h), with an empty folder in $QUERIST_SCRATCH.
/// Once this is destroyed, the program, all that it started, and the folder are gone. For one
/// thread at a time.
class Process {
 public:
  /// In a conversation, stdin stays open and stdout is read as lines. Throws Error where the
  /// system lacks the resources. With no `sandbox`, it runs on the real files. In `arguments` and
  /// `file`, kScratchMark stands for the folder.
  Process(std::vector<std::string> arguments, bool is_conversation,
          const Sandbox* sandbox = nullptr, const std::optional<FilledFile>& file = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Writes `input`, which the program need not read, and waits for the next event. Throws
  /// Interrupted on a cancellation.
  Event exchange(const std::string& input, std::optional<double> timeout_seconds,
                 const std::stop_token& cancellation);
  /// In a conversation: what has come on stdout since the last line.
  std::string unasked_output();
  /// Whether a signal is known to have ended the program.
  [[nodiscard]] bool has_crashed() const;
  /// Closes stdin, and gives the program a moment to end by itself.
  void say_goodbye();

  [[nodiscard]] const Output& output() const;
  /// Has all of stdout added to `text` too, which must outlive this.
  void keep_whole_output(std::string& text);
  /// Whether less is waiting on its stdin than was written there.
  [[nodiscard]] bool has_read_input() const;
  /// `text` with `{scratch}` for this run's folder, and with no folder before a file in it.
  [[nodiscard]] std::string without_scratch(std::string text) const;

 private:
  class Running;
  std::unique_ptr<Running> running_;
};

}  // namespace querist::program
