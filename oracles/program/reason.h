#pragma once

#include <regex.h>

#include <optional>
#include <string>

#include "querist/oracles/program/output.h"

namespace querist::program {

/// A POSIX extended regular expression, as `grep -E` takes it. Thread-safe.
class LinePattern {
 public:
  /// Throws InputError, which says what is wrong with `pattern`.
  explicit LinePattern(const std::string& pattern, bool ignores_case = false);
  LinePattern(const LinePattern&) = delete;
  LinePattern& operator=(const LinePattern&) = delete;
  ~LinePattern() { regfree(&compiled_); }

  [[nodiscard]] bool occurs_in(const std::string& line) const;

 private:
  regex_t compiled_{};
};

/// Why the program refused, as a note: the first line that `pattern` picks, if there is one, or
/// else the first of those that look most like an error. Empty where it gave no reason.
std::string reason_in(const Output& output, const std::optional<LinePattern>& pattern);

}  // namespace querist::program
