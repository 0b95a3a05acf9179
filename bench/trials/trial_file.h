#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "querist/bench/trials/trial.h"

// The rows of `querist bench`, as CSV or JSON Lines; docs/measuring.md lists the columns.
namespace querist {

enum class TrialFormat : std::uint8_t { kCsv, kJsonLines };

/// By the extension: .csv or .jsonl. Throws InputError for any other.
TrialFormat trial_format_of(const std::string& path);

/// A whole file; with no trials, what rows are appended to.
std::string trials_text(const std::vector<BenchTrial>& trials, TrialFormat format);
std::string trial_line(const BenchTrial& trial, TrialFormat format);

/// A last line that was cut off while it was written is left out.
std::vector<BenchTrial> read_trials(const std::string& path);
std::vector<BenchTrial> parse_trials(std::string_view text, const std::string& source,
                                     TrialFormat format);

}  // namespace querist
