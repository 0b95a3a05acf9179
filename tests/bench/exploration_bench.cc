// How long exploration takes to find its next question, and how many it asks.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

#include "querist/bench/families/families.h"
#include "querist/learner/exploration/exploration.h"
#include "querist/oracles/simulated/simulated_oracle.h"

namespace querist {
namespace {

/// About the most that a person would sit through.
constexpr std::size_t kMostQuestions = 500;

class Stopwatch final : public ImplicationOracle {
 public:
  explicit Stopwatch(ImplicationOracle& oracle) : oracle_(oracle) {}

  Judgement confirm(const Rule& rule, const Request& request) override {
    waits_ms.push_back(std::chrono::duration<double, std::milli>(Clock::now() - answered_).count());
    if (waits_ms.size() == kMostQuestions) throw Interrupted("enough");
    Judgement judgement = oracle_.confirm(rule, request);
    answered_ = Clock::now();
    return judgement;
  }

  std::vector<double> waits_ms;

 private:
  using Clock = std::chrono::steady_clock;

  ImplicationOracle& oracle_;
  Clock::time_point answered_ = Clock::now();
};

void next_question(benchmark::State& state) {
  constexpr std::size_t kAttributes = 50;
  const auto rules = static_cast<std::size_t>(state.range(0));
  const auto policy = static_cast<Policy>(state.range(1));
  const Schema schema = families::numbered_attributes(kAttributes);
  const Oracle oracle =
      horn_oracle(schema, families::random_horn({kAttributes, rules}, 1), {policy});
  state.SetLabel(std::string(name_of(policy)));
  while (state.KeepRunning()) {
    Stopwatch stopwatch(*oracle.implication);
    Context context{.schema = schema, .implication = &stopwatch};
    try {
      exploration_learner(context)->run();
    } catch (const Interrupted&) {
      state.SetLabel(std::string(name_of(policy)) + ", stopped");
    }
    std::vector<double>& waits = stopwatch.waits_ms;
    std::ranges::sort(waits);
    state.counters["questions"] = static_cast<double>(waits.size());
    state.counters["p99_ms"] = waits[waits.size() * 99 / 100];
    state.counters["longest_ms"] = waits.back();
  }
}

BENCHMARK(next_question)
    ->ArgNames({"rules", "policy"})
    ->ArgsProduct({{10, 25, 100}, {0, 1, 2}})
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace querist
