#pragma once

#include <functional>
#include <string>
#include <vector>

#include "querist/cli/options.h"
#include "querist/learner/session/answer_store.h"

// A command as a store keeps it: its words from "learn" on, each option as
// Option::append_given() writes it, and then `--` and any program.
namespace querist::cli {

using StoredCommand = std::vector<std::string>;

struct StoredOption {
  std::string name;
  std::string value;  ///< Empty for a flag.
};

/// `start`, then what was typed for the rows that `is_kept` takes, and then the program.
StoredCommand command_of(StoredCommand start, const Options& options,
                         const std::function<bool(const Option&)>& is_kept);

/// The header's command, in words that mean now what it meant when it was stored.
StoredCommand command_in(const StoreHeader& header);

std::vector<StoredOption> options_in(const StoredCommand& command);
std::vector<std::string> program_of(const StoredCommand& command);
/// The values of one option.
std::vector<std::string> values_in(const StoredCommand& command, std::string_view name);

/// Without the options whose names `is_dropped` takes.
StoredCommand without_options(const StoredCommand& command,
                              const std::function<bool(const std::string&)>& is_dropped);

/// Gives each option of `command` to the row of its name, if there is one.
void replay(const StoredCommand& command, Options& options);

}  // namespace querist::cli
