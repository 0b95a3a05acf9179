#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "querist/cli/options.h"

namespace querist::cli {

/// The budgets and the output of one run, for `learn` and `resume`.
struct RunOptions {
  void declare(Options& options);
  /// Whether `option` is about one run alone, so that a resumed run does not inherit it.
  static bool is_for_one_run(const Option& option);

  std::optional<std::uint64_t> max_questions;
  std::optional<double> max_seconds;
  std::optional<std::string> output;
  bool json = false;
  bool trace = false;
};

}  // namespace querist::cli
