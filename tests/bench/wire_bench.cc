// The cost of the wire alone: a server and a client in one process, and an oracle that does no
// work.

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <unistd.h>

#include "querist/logic/random.h"
#include "querist/oracles/grpc/client.h"
#include "querist/oracles/grpc/runtime.h"
#include "querist/oracles/grpc/server.h"

namespace querist {
namespace {

constexpr std::size_t kAttributes = 100;

class Agreeable : public MembershipOracle, public EquivalenceOracle {
 public:
  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& /*request*/) override {
    return {instances.size(), {Label::kPositive}};
  }
  Judgement check(const Hypothesis& /*hypothesis*/, const Excusal& /*excused*/,
                  const Request& /*request*/) override {
    return {Verdict::kHolds};
  }
};

OracleServer agreeable_server() {
  start_grpc_runtime();
  const auto answers = std::make_shared<Agreeable>();
  Oracle oracle{.membership = answers, .equivalence = answers};
  for (std::size_t i = 0; i < kAttributes; ++i) {
    oracle.description.schema.push_back(Feature::boolean(std::to_string(i)));
  }
  return OracleServer(oracle, Address::parse(fmt::format("unix:/tmp/querist-bench-{}", getpid())));
}

Rule some_rule(Random& random) {
  const auto any = [&] { return random.below(kAttributes); };
  return {AttributeSet(kAttributes, {any(), any(), any(), any()}),
          AttributeSet(kAttributes, {any(), any()})};
}

void classify_batch(benchmark::State& state) {
  const OracleServer server = agreeable_server();
  const Oracle oracle = connect_oracle(server.address());
  const std::vector batch(static_cast<std::size_t>(state.range(0)),
                          Instance(AttributeSet(kAttributes)));
  std::uint64_t calls = 0;
  while (state.KeepRunning()) oracle.membership->classify(batch, {std::to_string(++calls)});
}
BENCHMARK(classify_batch)->Arg(1)->Arg(1000)->UseRealTime()->Unit(benchmark::kMicrosecond);

/// One rule changes from each call to the next.
void check_rules(benchmark::State& state) {
  const OracleServer server = agreeable_server();
  const Oracle oracle = connect_oracle(server.address(), {.streams = state.range(1) != 0});
  Random random(0);
  Hypothesis hypothesis;
  auto& rules = std::get<HornTheory>(hypothesis);
  while (std::ssize(rules) < state.range(0)) rules.push_back(some_rule(random));
  oracle.equivalence->check(hypothesis, {}, {});
  std::uint64_t calls = 0;
  while (state.KeepRunning()) {
    rules[random.below(rules.size())] = some_rule(random);
    oracle.equivalence->check(hypothesis, {}, {std::to_string(++calls)});
  }
}
BENCHMARK(check_rules)
    ->ArgsProduct({{100, 10'000}, {0, 1}})
    ->ArgNames({"rules", "stream"})
    ->UseRealTime()
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace querist
