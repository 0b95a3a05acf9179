#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "querist/bench/targets/grid_target.h"
#include "querist/bench/trials/trial.h"

namespace querist {

/// A learner in one of its variants.
struct Contender {
  std::string learner;
  std::string variant = "default";
  Form form = Form::kConstraints;
  std::vector<std::string> options;  ///< For `querist learn`.
  bool takes_language = false;       ///< It has --language.
  bool asks_membership = true;
  bool is_passive = false;
  /// Unless the user names the learners: it meets only the targets of its own form.
  bool is_default = false;
  std::string command;  ///< For a learner from outside: a line for the shell.
};

/// From `NAME: COMMAND`, or a command alone, which is then named after its script.
Contender outside_contender(const std::string& text);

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

struct BenchGrid {
  std::vector<Contender> contenders;
  std::vector<GridTarget> targets;
  std::vector<std::string> policies;  ///< Empty for the usual one of each target.
  std::vector<double> noise;
  std::vector<bool> messages;
  std::uint64_t seeds = 5;
  std::uint64_t first_seed = 1;
  GridSettings settings;
  std::string version;
};

struct PlannedTrial {
  BenchTrial trial;  ///< Up to its seed, with its version and its shard.
  GridTarget target;
  Contender contender;
  bool has_messages = false;
};

/// Every contender on every target that suits it, in a fixed order. Throws InputError for none.
std::vector<PlannedTrial> plan_of(const BenchGrid& grid);

/// The `index`th of `count` parts, from 1. They go by id, so that they are even in number and no
/// one of them gets all of a slow learner.
std::vector<PlannedTrial> shard_of(std::vector<PlannedTrial> plan, std::uint64_t index,
                                   std::uint64_t count);

}  // namespace querist
