#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "querist/bench/targets/target_family.h"
#include "querist/bench/trials/trial.h"
#include "querist/cli/options.h"

namespace querist::cli {

/// One target of a grid: a file, or a member of a family, which each seed draws anew.
struct GridTarget {
  std::string family;  ///< These three are as in BenchTrial.
  std::string axis;
  std::uint64_t size = 0;
  bool is_horn = true;
  std::function<KnownTarget(std::uint64_t seed)> make;
};

/// A file's path, or `FAMILY:NAME=A,B:NAME=C`, which gives a target for each choice of values.
std::vector<GridTarget> parse_targets(const std::string& text);

/// What all runs of a grid share.
struct GridSettings {
  std::optional<std::uint64_t> max_questions;
  std::optional<double> max_seconds;
  double equivalence_cost = 1;
  double epsilon = 0.1;
  double delta = 0.05;
  bool in_process = false;
  bool no_curves = false;
};

struct PlannedTrial {
  BenchTrial trial;  ///< Up to its seed, and its version.
  GridTarget target;
  std::vector<std::string> variant_options;  ///< For `querist learn`.
};

/// The axes of a grid, from options and from a grid file.
class BenchGrid {
 public:
  void declare(Options& options);
  /// Takes from the file what the command line has not said.
  void read_file(const std::string& path, Options& options);

  /// Every learner with every variant and target that suits it, in a fixed order.
  [[nodiscard]] std::vector<PlannedTrial> plan() const;
  [[nodiscard]] const GridSettings& settings() const { return settings_; }

 private:
  [[nodiscard]] BenchGrid with_defaults() const;
  [[nodiscard]] std::vector<BenchTrial> conditions_for(const std::string& learner) const;

  std::vector<std::string> learners_;
  std::vector<std::string> variants_;
  std::vector<GridTarget> targets_;
  std::vector<std::string> policies_;
  std::vector<double> noise_;
  std::uint64_t seeds_ = 5;
  std::uint64_t first_seed_ = 1;
  GridSettings settings_;
};

}  // namespace querist::cli
