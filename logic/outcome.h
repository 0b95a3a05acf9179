#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace querist {

/// How a run ended, before that was read as a yes or a no.
struct Outcome {
  enum class Kind : std::uint8_t { kNone, kExit, kSignal, kTimeout, kException };

  /// From to_text(). Any other text is no outcome.
  static Outcome from_text(std::string_view text);
  [[nodiscard]] std::optional<int> exit_code() const;
  bool operator==(const Outcome&) const = default;

  Kind kind = Kind::kNone;
  std::string detail;           ///< "2", "SIGSEGV", the seconds, or "ValueError".
  bool has_read_input = false;  ///< The program read some of its standard input.
};

/// "exit", "signal", "timeout" or "exception"; empty for none.
std::string_view name_of(Outcome::Kind kind);
/// "exit 2", "exit 0 after input", "signal SIGSEGV"; empty for none.
std::string to_text(const Outcome& outcome);

}  // namespace querist
