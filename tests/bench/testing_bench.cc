// What the error bounds of testing by membership are worth, and what the testing costs.

#include <benchmark/benchmark.h>

#include "querist/tests/support/tested_runs.h"

namespace querist::testing {
namespace {

void error_bounds(benchmark::State& state, Distribution distribution, std::size_t stage_cap) {
  PacTally tally;
  for ([[maybe_unused]] auto once : state) {
    tally = check_error_bounds(200, 16, {.distribution = distribution, .stage_cap = stage_cap});
  }
  state.counters = {{"runs", static_cast<double>(tally.runs)},
                    {"envelopes", static_cast<double>(tally.not_horn)},
                    {"claims", static_cast<double>(tally.claims)},
                    {"false_claims", static_cast<double>(tally.false_claims)},
                    {"worst_error", tally.worst_claimed_error}};
}

const std::size_t kUsualCap = TestPlan().stage_cap;
BENCHMARK_CAPTURE(error_bounds, uniform, Distribution::kUniform, kUsualCap)->Iterations(1);
BENCHMARK_CAPTURE(error_bounds, border, Distribution::kBorder, kUsualCap)->Iterations(1);
BENCHMARK_CAPTURE(error_bounds, rows, Distribution::kRows, kUsualCap)->Iterations(1);
BENCHMARK_CAPTURE(error_bounds, sample_alone, Distribution::kUniform, 0)->Iterations(1);

}  // namespace
}  // namespace querist::testing
