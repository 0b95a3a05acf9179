// Candidate elimination: the questions that it asks, the time that it takes to pick one, and what
// the order of the examples does to a G that is kept as a list.

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <cstdlib>
#include <ctime>
#include <numeric>

#include "querist/formats/table_file.h"
#include "querist/logic/concepts/version_space/boundaries.h"
#include "querist/tests/support/concept_runs.h"
#include "querist/tests/support/tested_runs.h"

namespace querist::testing {
namespace {

constexpr std::uint64_t kSeeds = 20;

// Runs `make(seed)` for each seed, and reports the questions .
template <typename Make>
void measure_runs(benchmark::State& state, std::uint64_t seeds, Make make) {
  double total = 0;
  double most = 0;

  double exact = 0;
  for ([[maybe_unused]] auto once : state) {
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      ConceptRun run = make(seed);
      run.setup.seed = seed;
      const Result result = run.learn();
      const auto asked = static_cast<double>(result.queries.asked());
      total += asked;
      most = std::max(most, asked);

      exact += result.status == Status::kExact ? 1 : 0;
    }
  }
  state.counters = {{"mean", total / static_cast<double>(seeds)}, {"most", most}, {"exact", exact}};
}

void boolean_features(benchmark::State& state) {
  const Schema schema = numbered_schema(static_cast<std::size_t>(state.range(0)));
  measure_runs(state, kSeeds, [&](std::uint64_t seed) {
    const auto conditions = static_cast<std::size_t>(state.range(1));
    return ConceptRun::from_positive(schema, families::random_conjunction(schema, conditions, seed),
                                     {.seed = seed});
  });
}
BENCHMARK(boolean_features)
    ->Args({20, 10})
    ->Args({20, 20})
    ->Args({100, 5})
    ->Args({200, 8})
    ->Args({1000, 5})
    ->Args({1000, 50})
    ->Iterations(1);

void with_equivalence(benchmark::State& state, Policy policy) {
  const Schema schema = numbered_schema(200);
  measure_runs(state, kSeeds, [&](std::uint64_t seed) {
    return ConceptRun(concept_oracle(schema, families::random_conjunction(schema, 8, seed),
                                     {policy, seed}))
        .with_equivalence();
  });
}
BENCHMARK_CAPTURE(with_equivalence, smallest, Policy::kSmallest)->Iterations(1);
BENCHMARK_CAPTURE(with_equivalence, random, Policy::kRandom)->Iterations(1);
BENCHMARK_CAPTURE(with_equivalence, largest, Policy::kLargest)->Iterations(1);

void integer_ranges(benchmark::State& state) {
  const Schema schema = four_integers();
  measure_runs(state, 200, [&](std::uint64_t seed) {
    const auto conditions = static_cast<std::size_t>(state.range(0));
    return ConceptRun::from_positive(schema, families::random_conjunction(schema, conditions, seed),
                                     {.seed = seed});
  });
}
BENCHMARK(integer_ranges)->Arg(4)->Arg(1)->Iterations(1);

void tolerance(benchmark::State& state) {
  const Schema schema = numbered_schema(100);
  measure_runs(state, 3, [&](std::uint64_t seed) {
    ConceptRun run = ConceptRun::from_positive(
        schema, families::random_conjunction(schema, 5, seed), {.seed = seed});
    run.settings.tolerance = static_cast<std::size_t>(state.range(0));
    return run;
  });
}
BENCHMARK(tolerance)->DenseRange(0, 2)->Iterations(1);

void zoo_pool(benchmark::State& state, Selection selection) {
  const char* folder = std::getenv("QUERIST_DATA_DIR");
  if (folder == nullptr) {
    state.SkipWithError("QUERIST_DATA_DIR is not set");
    return;
  }
  for ([[maybe_unused]] auto once : state) {
    for (const char* type : {"mammal", "bird", "fish", "amphibian", "insect"}) {
      const Oracle pool =
          pool_oracle(read_table(std::string(folder) + "/tables/zoo.arff",
                                 {.label = "type", .positive = type, .ignore = {"animal"}})
                          .table);
      for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
        ConceptRun run(pool);
        run.setup.seed = seed;
        run.settings.selection = selection;
        const double labels = static_cast<double>(run.learn().queries.asked()) / kSeeds;
        state.counters[type] += labels;
        state.counters["all"] += labels;
      }
    }
  }
}
BENCHMARK_CAPTURE(zoo_pool, best, Selection::kBest)->Iterations(1);
BENCHMARK_CAPTURE(zoo_pool, random, Selection::kRandom)->Iterations(1);

// The exponential-G family: its size, the first members of G and the next question.
void exponential_boundary(benchmark::State& state) {
  SessionSetup setup{.schema = numbered_schema(200),
                     .learner = [](Context& context) { return candidate_elimination(context); },
                     .examples = families::exponential_boundary_examples(100)};
  mpz_class expected;
  mpz_ui_pow_ui(expected.get_mpz_t(), 3, 100);
  for ([[maybe_unused]] auto once : state) {
    const Result result = Session(setup).run();
    if (concept_findings(result).version_space_size != expected.get_str() ||
        !concept_findings(result).next_question) {
      state.SkipWithError("expected 3^100 hypotheses and a next question");
    }
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["peak_mb"] = static_cast<double>(usage.ru_maxrss) / 1024;
}
BENCHMARK(exponential_boundary)->Unit(benchmark::kMillisecond);

// The same examples of 3 conditions among 12 features, in different orders.
void largest_g_by_order(benchmark::State& state) {
  const Schema schema = numbered_schema(12);
  const Conjunction target = families::random_conjunction(schema, 3, 1);
  Random random(1);
  std::vector<Example> examples;
  for (int i = 0; i < 60; ++i) {
    const Instance instance = any_instance(schema, random);
    examples.push_back({instance, classify(target, instance)});
  }
  const auto largest_g = [&] {
    Boundaries lists(schema, Language::kConjunctions);
    std::size_t largest = 0;
    for (const Example& example : examples) {
      lists.add(example, 1'000'000);
      largest = std::max(largest, lists.general().size());
    }
    state.counters["final"] = static_cast<double>(lists.general().size());
    return static_cast<double>(largest);
  };
  for ([[maybe_unused]] auto once : state) {
    for (std::uint64_t order = 0; order < kSeeds; ++order) {
      random.shuffle(examples);
      const double largest = largest_g();
      state.counters["shuffled_mean"] += largest / kSeeds;
      state.counters["shuffled_most"] = std::max<double>(state.counters["shuffled_most"], largest);
    }
    std::ranges::stable_sort(examples, {}, &Example::label);
    const double negatives_first = largest_g();
    std::ranges::reverse(examples);
    const double positives_first = largest_g();
    state.counters["negatives_first"] = negatives_first;
    state.counters["positives_first"] = positives_first;
  }
}
BENCHMARK(largest_g_by_order)->Iterations(1);

// The learner's processor time before each question, and after the last answer.
void time_questions(benchmark::State& state, const Schema& schema, const Conjunction& target,
                    std::deque<Example> examples, std::vector<Example> pool) {
  Context context{.schema = schema, .examples = std::move(examples), .pool = std::move(pool)};
  std::vector<double> waits;
  std::clock_t answered = std::clock();
  const auto waited = [&] {
    return 1000.0 * static_cast<double>(std::clock() - answered) / CLOCKS_PER_SEC;
  };
  FunctionOracle oracle([&](const Instance& instance) {
    waits.push_back(waited());
    context.examples.push_back({instance, classify(target, instance)});
    answered = std::clock();
    return context.examples.back().label;
  });
  context.membership = &oracle;
  candidate_elimination(context)->run();
  state.counters = {
      {"ending_ms", waited()},
      {"questions", static_cast<double>(waits.size())},
      {"mean_ms", std::reduce(waits.begin(), waits.end()) / static_cast<double>(waits.size())},
      {"longest_ms", std::ranges::max(waits)}};
}

void thousand_features(benchmark::State& state) {
  const Schema schema = numbered_schema(1000);
  const Conjunction target =
      families::random_conjunction(schema, static_cast<std::size_t>(state.range(0)), 1);
  Random random(1);
  for ([[maybe_unused]] auto once : state)
    time_questions(state, schema, target, {positive_of(target, schema, random)}, {});
}
BENCHMARK(thousand_features)->Arg(5)->Arg(50)->Arg(500)->Iterations(1);

// 100,000 random rows of 50 features, each with `state.range(0)` values.
void large_pool(benchmark::State& state) {
  Table table{numbered_schema(50), {}};
  for (Feature& feature : table.schema) {
    if (state.range(0) > 2) feature = Feature::integer(feature.name, 1, state.range(0));
  }
  const Conjunction target = families::random_conjunction(table.schema, 3, 1);
  Random random(1);
  for (int i = 0; i < 100'000; ++i) {
    const Instance row = any_instance(table.schema, random);
    table.rows.push_back({row, classify(target, row)});
  }
  for ([[maybe_unused]] auto once : state)
    time_questions(state, table.schema, target, {}, table.rows);
}
BENCHMARK(large_pool)->Arg(2)->Arg(10)->Iterations(1);

}  // namespace
}  // namespace querist::testing
