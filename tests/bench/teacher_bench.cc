// One equivalence query to a Horn teacher, on a hypothesis that changes by a rule at a time.

#include <benchmark/benchmark.h>

#include "querist/bench/families/families.h"
#include "querist/oracles/simulated/simulated_oracle.h"

namespace querist {
namespace {

void check(benchmark::State& state) {
  const families::HornShape shape{.attributes = static_cast<std::size_t>(state.range(0)),
                                  .rules = static_cast<std::size_t>(state.range(1)),
                                  .impossible_share = 0.01};
  const auto policy = static_cast<Policy>(state.range(2));
  const HornTheory target = families::random_horn(shape, 1);
  const Oracle oracle =
      horn_oracle(families::numbered_attributes(shape.attributes), target, {policy});
  state.SetLabel(std::string(name_of(policy)));
  Hypothesis guess;
  auto& rules = std::get<HornTheory>(guess);
  while (state.KeepRunning()) {
    rules.push_back(target[rules.size()]);
    benchmark::DoNotOptimize(oracle.equivalence->check(guess, {}, {}));
  }
}

BENCHMARK(check)->ArgsProduct({{1000}, {2000}, {0, 1, 2}})->Iterations(2000);

}  // namespace
}  // namespace querist
