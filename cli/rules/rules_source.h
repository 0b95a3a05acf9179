#pragma once

#include <optional>
#include <string>

#include "querist/cli/options.h"
#include "querist/formats/constraints_file.h"
#include "querist/logic/result.h"

namespace querist::cli {

/// What a command's RULES are: a result, a target or an answer store, as constraints.
struct LoadedRules {
  ConstraintsFile file;
  std::optional<Result> result;      ///< Unless it is a target.
  std::optional<std::string> store;  ///< The path of the answers behind the result, if still there.
};

void declare_rules(Options& options, std::string& path);

/// That of a .json file or an answer store; nothing for any other file.
std::optional<Result> result_in(const std::string& path);

LoadedRules load_rules(const std::string& path);
/// The same, but throws InputError for a result that is inconsistent.
LoadedRules load_sound_rules(const std::string& path);
/// The same, but a DIMACS file with a sampling set is read over just that.
LoadedRules load_rules_to_sample(const std::string& path);

/// For a learned result that is not exact: says so on stderr.
void mention_caveat(const LoadedRules& rules);

}  // namespace querist::cli
