#pragma once

#include <optional>
#include <string>

#include "querist/cli/options.h"

namespace querist::cli {

/// --repeat and --assume-noise.
struct RepeatOptions {
  /// Each name is `prefix` and a word: "--" or "--sample-".
  void declare(Options& options, const std::string& prefix);
  /// Throws InputError where a noise is given without repeats.
  void check(const std::string& prefix) const;

  std::optional<double> confidence;
  std::optional<double> assumed_noise;
};

}  // namespace querist::cli
