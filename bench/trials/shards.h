#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "querist/bench/trials/trial.h"

namespace querist {

/// One of the even parts of a grid. Each row names its own, so that a merge can miss the others.
struct Shard {
  /// "2/8 of 96 in g1a2b3c4d".
  [[nodiscard]] std::string text() const;
  static std::optional<Shard> parse(const std::string& text);
  /// How many runs are in this part.
  [[nodiscard]] std::uint64_t runs() const { return (grid_runs + count - index) / count; }
  auto operator<=>(const Shard&) const = default;

  std::string grid;  ///< Tells grids of the same size apart.
  std::uint64_t grid_runs = 0;
  std::uint64_t count = 1;
  std::uint64_t index = 1;  ///< From 1.
};

struct ShardGap {
  [[nodiscard]] std::string sentence() const;

  Shard shard;
  std::uint64_t found = 0;
};

/// The parts that are missing or unfinished, of each grid of which `trials` hold some part. A run
/// may come twice.
std::vector<ShardGap> shard_gaps(const std::vector<BenchTrial>& trials);

}  // namespace querist
