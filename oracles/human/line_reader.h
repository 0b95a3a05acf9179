#pragma once

#include <functional>
#include <optional>
#include <string>

namespace querist {

/// Reads lines from a terminal or a pipe, and can give up while it waits.
class LineReader {
 public:
  explicit LineReader(int descriptor) : descriptor_(descriptor) {}

  /// The next line without the spaces around it. None at the end of the input, or soon after
  /// `is_wanted` turns false; what was read of a line is then kept for the next call.
  std::optional<std::string> next(const std::function<bool()>& is_wanted);
  [[nodiscard]] bool is_at_end() const { return is_at_end_; }

 private:
  void read_some();

  int descriptor_;
  std::string unread_;
  bool is_at_end_ = false;
};

}  // namespace querist
