// The test of every claim against brute force, on many more seeds.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "querist/tests/support/claim_audit.h"

namespace querist::testing {
namespace {

void claims(benchmark::State& state) {
  constexpr std::uint64_t kFirstSeed = 1'000'000;
  AuditTotals totals;
  while (state.KeepRunning())
    totals = audit_runs(kFirstSeed, static_cast<std::uint64_t>(state.range(0)));
  for (const std::string& claim : totals.false_claims) fmt::print("{}\n", claim);
  for (const auto& [status, results] : totals.results)
    fmt::print("{}: {}\n", name_of(status), results);
  const auto report = [](const char* claim, const ChanceTally& tally) {
    fmt::print("{}: {} of {} wrong\n", claim, tally.wrong, tally.made);
  };
  report("confidence from repeats", totals.repeats);
  report("error bounds", totals.bounds);
  report("verdicts on a target outside the language", totals.outside_language);
  report("exact constraints of a program with troubles", totals.troubled);
  if (!totals.false_claims.empty()) state.SkipWithError("a claim is false");
}

BENCHMARK(claims)->Arg(5'000)->Arg(50'000)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace querist::testing
