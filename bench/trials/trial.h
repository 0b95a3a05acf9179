#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "querist/logic/result.h"

namespace querist {

struct CurvePoint {
  bool operator==(const CurvePoint&) const = default;

  std::uint64_t questions = 0;
  double error = 0;
};

/// One run of one learner against one target: a row of `querist bench`.
struct BenchTrial {
  [[nodiscard]] bool failed() const { return !error.empty(); }
  bool operator==(const BenchTrial&) const = default;

  std::string id;  ///< The same wherever and whenever the same run is made.
  std::string learner;
  std::string variant;
  std::string family;      ///< What the targets of one plot share; for a file, its path.
  std::string axis;        ///< The parameter in which they differ, such as "attributes".
  std::uint64_t size = 0;  ///< Its value here.
  std::string policy;
  double noise = 0;
  std::string settings;  ///< Any other options that bear on the counts.
  std::uint64_t seed = 0;

  std::uint64_t features = 0;
  std::uint64_t target_size = 0;  ///< Rules of its canonical basis; conditions; constraints; rows.
  std::optional<double> lower_bound;  ///< On questions.
  std::optional<double> upper_bound;

  std::string status;    ///< The result's, or "failed".
  bool correct = false;  ///< The result was checked against the target.
  QueryCounts queries;
  Effort effort;
  double peak_memory_mb = 0;
  std::vector<CurvePoint> curve;
  std::string version;
  std::string error;  ///< Why it failed.

  /// The first release wrote none of these.
  std::string form;         ///< Of the result: "rules", "concept" or "constraints".
  std::string target_form;  ///< The same, or "table".
  /// Of the instances that the target or the result allows, the share that both do.
  std::optional<double> overlap;
  std::string shard;  ///< As Shard::text() gives it; empty for a whole grid.
};

}  // namespace querist
