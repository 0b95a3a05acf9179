#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace querist::program {

/// `line` fit for a note: trimmed, without colours, cut to a few hundred bytes, and printable.
std::string as_note(std::string_view line);

/// The start and the end of what a program wrote to one stream.
class KeptStream {
 public:
  void add(std::string_view bytes);
  /// Without colours, and each cut to a few thousand bytes.
  [[nodiscard]] std::vector<std::string> lines() const;

 private:
  std::string start_;
  std::string end_;
  bool has_gap_ = false;
};

/// What is kept of a program's output. It stays small however much the program writes.
class Output {
 public:
  void add(std::string_view bytes, bool is_error_output);

  [[nodiscard]] const KeptStream& errors() const { return errors_; }
  [[nodiscard]] const KeptStream& results() const { return results_; }
  /// For the end of a message: the last few lines of both streams, each on a line of its own.
  /// Empty where there was no output.
  [[nodiscard]] std::string last_words() const;

 private:
  KeptStream errors_;
  KeptStream results_;
  std::string tail_;
};

}  // namespace querist::program
