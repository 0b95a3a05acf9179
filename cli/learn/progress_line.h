#pragma once

#include <chrono>
#include <string>

#include "querist/learner/session/session.h"

namespace querist::cli {

/// Whether stderr is a terminal that takes escape codes.
bool can_redraw_a_line();

/// Keeps one line of counts up to date on stderr, which must be a terminal.
class ProgressLine final : public SessionListener {
 public:
  void on_asking(Session& session) override;
  void on_finish(Session& /*session*/, Result& /*result*/) override { clear(); }
  void on_leave() noexcept override { clear(); }
  /// Makes room for a message.
  void clear();

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point drawn_;
  bool is_shown_ = false;
};

}  // namespace querist::cli
