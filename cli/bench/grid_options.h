#pragma once

#include <string>
#include <vector>

#include "querist/bench/plan.h"
#include "querist/cli/options.h"

namespace querist::cli {

/// The axes of a grid, from options and from a grid file.
class GridOptions {
 public:
  void declare(Options& options);
  /// Takes from the file what the command line has not said.
  static void read_file(const std::string& path, Options& options);

  /// With the usual value for each axis that was not given.
  [[nodiscard]] BenchGrid grid() const;

 private:
  void declare_oracles(Options& options);

  BenchGrid given_;
  std::vector<std::string> learners_;
  std::vector<std::string> variants_;
  std::vector<std::string> messages_;
  std::vector<std::string> program_;
};

}  // namespace querist::cli
