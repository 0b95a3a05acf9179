// What controls add to the questions about the real systems of $QUERIST_DATA_DIR.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>

#include "querist/formats/constraints_file.h"
#include "querist/learner/constraints/constraint_learner.h"
#include "querist/learner/session/session.h"
#include "querist/logic/constraints/counting.h"
#include "querist/oracles/simulated/simulated_oracle.h"

namespace querist {
namespace {

/// From one case that works.
QueryCounts questions_with_controls(const ConstraintsFile& system, bool gives_reasons) {
  Oracle oracle =
      constraints_oracle(system.schema, system.constraints, {.gives_reasons = gives_reasons});
  oracle.description.needs_controls = true;
  oracle.description.is_reliable = false;
  SearchBudget budget;
  Random random(1);
  const auto valid = ValidInstances::of(forbidden_by(system.constraints), system.schema, budget);
  return Session({.schema = system.schema,
                  .learner = constraint_learner(),
                  .membership = oracle,
                  .examples = {{valid->at(valid->draw(random)), Label::kPositive}}})
      .run()
      .queries;
}

void controls(benchmark::State& state) {
  const char* data = std::getenv("QUERIST_DATA_DIR");
  if (data == nullptr) return state.SkipWithError("QUERIST_DATA_DIR is not set");
  double others = 0;
  double added = 0;
  double log_factors = 0;
  double systems = 0;
  while (state.KeepRunning()) {
    for (const auto& entry : std::filesystem::directory_iterator(std::string(data) + "/systems")) {
      if (entry.path().extension() != ".constraints") continue;
      const QueryCounts counts =
          questions_with_controls(read_constraints(entry.path()), state.range(0) != 0);
      const auto own = static_cast<double>(counts.membership - counts.controls);
      others += own;
      added += static_cast<double>(counts.controls);
      log_factors += std::log(static_cast<double>(counts.membership) / own);
      ++systems;
    }
  }
  fmt::print("Controls add {:.1f}% in all, and {:.1f}% in the geometric mean.\n",
             100 * added / others, 100 * std::expm1(log_factors / systems));
}

BENCHMARK(controls)->ArgName("messages")->Arg(1)->Arg(0)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace querist
