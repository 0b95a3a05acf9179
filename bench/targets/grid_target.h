#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "querist/bench/targets/known_target.h"

namespace querist {

/// One target of a grid: a file, or a member of a family, which each seed draws anew.
struct GridTarget {
  std::string family;  ///< These three are as in BenchTrial.
  std::string axis;
  std::uint64_t size = 0;
  std::function<KnownTarget(std::uint64_t seed)> make;
};

/// A file's path; `TABLE:label=COLUMN:positive=VALUE`; or `FAMILY:NAME=A,B:NAME=C`, which gives a
/// target for each choice of values.
std::vector<GridTarget> parse_targets(const std::string& text);

}  // namespace querist
