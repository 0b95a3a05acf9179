#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// In every reader of formats/, `source` names the text in messages, and a fault is an InputError
// that starts with "SOURCE:LINE: ". read_x takes a path, and parse_x takes UTF-8 text with \n.
namespace querist {

inline constexpr std::string_view kByteOrderMark = "\ufeff";

/// The file as it is. Throws InputError where it cannot be read or is too large.
std::string read_bytes(const std::string& path);

/// The file as decoded_text() gives it. Throws InputError where it cannot be read or is too large.
std::string read_text(const std::string& path);

/// UTF-8 with \n as the only line end, from UTF-8, from text with a byte-order mark, or else from
/// other_encoding(). Throws InputError, which names the line, for anything else.
std::string decoded_text(std::string bytes, const std::string& source);

/// `csv` as Excel needs it: with a byte-order mark, unless it is all ASCII.
std::string for_spreadsheets(std::string_view csv);

/// Prints to stdout; for_spreadsheets() where that is an empty file, and not a pipe or a terminal.
void print_as_csv(std::string_view csv);

/// Replaces the file in one step: a failed write throws Error and leaves the earlier file whole.
/// A .csv file is written for_spreadsheets().
void write_file(const std::string& path, std::string_view content);

/// Throws InputError where write_file() is bound to fail, so that a long run need not find out.
void check_writable(const std::string& path);

/// In lower case and with the dot: ".csv". Empty where there is none.
std::string extension_of(std::string_view path);

/// Throws InputError: "SOURCE:LINE: CAUSE", or "SOURCE: CAUSE" where `line` is 0.
[[noreturn]] void fail_at(std::string_view source, std::size_t line, std::string_view cause);

/// Tells of something in a file that was read all the same: "SOURCE:LINE: warning: CAUSE". It goes
/// to stderr, unless this thread has a Warnings.
void warn_at(std::string_view source, std::size_t line, std::string_view cause);

/// While it lives, it keeps the warnings of its thread.
class Warnings {
 public:
  Warnings();
  Warnings(const Warnings&) = delete;
  Warnings& operator=(const Warnings&) = delete;
  ~Warnings();

  [[nodiscard]] const std::vector<std::string>& lines() const { return lines_; }

 private:
  std::vector<std::string> lines_;
  std::vector<std::string>* outer_;
};

}  // namespace querist
