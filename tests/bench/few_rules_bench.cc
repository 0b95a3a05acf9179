// The default Horn learner against cached HORN1 on a few rules over many features: the mean
// questions over 20 generated targets, and their share of 1.15 times HORN1's plus 5.

#include <benchmark/benchmark.h>

#include <cstdint>
#include <vector>

#include "querist/bench/families/families.h"
#include "querist/learner/horn/horn_learner.h"
#include "querist/learner/session/session.h"
#include "querist/oracles/simulated/simulated_oracle.h"

namespace querist {
namespace {

double mean_questions(const families::HornShape& shape, Policy policy, HornVariant variant) {
  constexpr std::uint64_t kTargets = 20;
  const Schema schema = families::numbered_attributes(shape.attributes);
  std::uint64_t asked = 0;
  for (std::uint64_t seed = 1; seed <= kTargets; ++seed) {
    const Oracle oracle = horn_oracle(schema, families::random_horn(shape, seed), {policy, seed});
    Session session({.schema = schema,
                     .learner = horn_learner({variant}),
                     .membership = oracle,
                     .equivalence = oracle,
                     .seed = seed});
    asked += session.run().queries.asked();
  }
  return static_cast<double>(asked) / kTargets;
}

void few_rules(benchmark::State& state, Policy policy) {
  const families::HornShape shape{.attributes = static_cast<std::size_t>(state.range(0)),
                                  .rules = static_cast<std::size_t>(state.range(1))};
  double ours = 0;
  while (state.KeepRunning()) ours = mean_questions(shape, policy, HornVariant::kDefault);
  const double horn1 = mean_questions(shape, policy, HornVariant::kHorn1);
  state.counters = {{"default", ours}, {"horn1", horn1}, {"of_bar", ours / ((1.15 * horn1) + 5)}};
}

template <std::int64_t MostFeatures>
void few_rules_grid(benchmark::internal::Benchmark* grid) {
  std::vector<std::int64_t> features{10, 30, 100, 300, 1000, 3000, 10'000};
  std::erase_if(features, [](std::int64_t size) { return size > MostFeatures; });
  grid->ArgNames({"features", "rules"})
      ->ArgsProduct({features, {1, 3, 10}})
      ->Iterations(1)
      ->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(few_rules, random, Policy::kRandom)->Apply(few_rules_grid<10'000>);
BENCHMARK_CAPTURE(few_rules, smallest, Policy::kSmallest)->Apply(few_rules_grid<10'000>);
// Under this policy HORN1 asks twice for each rule and feature, which soon takes minutes.
BENCHMARK_CAPTURE(few_rules, largest, Policy::kLargest)->Apply(few_rules_grid<300>);

}  // namespace
}  // namespace querist
