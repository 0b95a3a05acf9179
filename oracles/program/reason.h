#pragma once

#include <regex.h>

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "querist/logic/feature.h"
#include "querist/oracles/program/output.h"

namespace querist::program {

/// A POSIX extended regular expression over UTF-8, as `grep -E` takes it. Thread-safe.
class LinePattern {
 public:
  /// Throws InputError, which says what is wrong with `pattern`.
  explicit LinePattern(const std::string& pattern, bool ignores_case = false);
  LinePattern(const LinePattern&) = delete;
  LinePattern& operator=(const LinePattern&) = delete;
  ~LinePattern() { regfree(&compiled_); }

  [[nodiscard]] bool occurs_in(const std::string& line) const;
  /// As a note: the first line with it on stderr, or else on stdout.
  [[nodiscard]] std::optional<std::string> line_in(const Output& output) const;

 private:
  regex_t compiled_{};
};

/// The words by which a message may name an option or a feature: `-n` for `-n 1`, `std` for
/// `--std=c99`.
std::string key_word_of(std::string_view option);
/// The words of a message, each as key_word_of() gives it.
std::vector<std::string> key_words_in(std::string_view message);
/// `line` without what varies from run to run: numbers, paths, and the words in `left_out`.
std::string shape_of(std::string_view line, const std::set<std::string>& left_out = {});

/// Finds the line that says why a program refused, by comparing the outputs of its runs.
/// Thread-safe.
class Reasons {
 public:
  explicit Reasons(const Schema& features);

  /// No line of a run that worked is a reason.
  void note_success(const Output& output);
  /// The lines that may be the reason, as notes and with the likeliest first. Empty where the
  /// program gave none.
  std::vector<std::string> likeliest_in(const Output& output);

 private:
  struct Candidate;
  [[nodiscard]] std::vector<Candidate> candidates_in(const KeptStream& stream,
                                                     bool is_error_output) const;

  std::set<std::string> options_;
  std::mutex mutex_;
  std::unordered_set<std::string> harmless_;
  std::set<std::set<std::string>> refusals_;          // The shapes of the lines of each.
  std::map<std::string, std::size_t> refusals_with_;  // How many of those have a shape.
};

}  // namespace querist::program
