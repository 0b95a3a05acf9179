#pragma once

#include <string>
#include <string_view>

namespace querist::program {

/// `line` fit for a note: trimmed, without colours, cut to a few hundred bytes, and printable.
std::string as_note(std::string_view line);

/// What is kept of a program's output. It stays small however much the program writes.
class Output {
 public:
  void add(std::string_view bytes, bool is_error_output);

  /// The first line of error output that is not blank, as a note.
  [[nodiscard]] std::string first_error_line() const { return as_note(first_error_line_); }
  /// For the end of a message: the last few lines of both streams, each on a line of its own.
  /// Empty where there was no output.
  [[nodiscard]] std::string last_words() const;

 private:
  std::string first_error_line_;
  bool has_first_error_line_ = false;
  std::string tail_;
};

}  // namespace querist::program
