#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <map>
#include <mutex>

#include "querist/learner/equivalence/testing.h"
#include "querist/learner/horn/horn_learner.h"
#include "querist/learner/session/session.h"
#include "querist/tests/support/brute_force.h"

// Runs of the Horn learner with membership alone, and exact errors by listing.
namespace querist::testing {

using TruthTable = std::vector<bool>;

/// Answers by a function of the instance, and keeps a list of what it was asked.
class FunctionOracle : public MembershipOracle {
 public:
  explicit FunctionOracle(std::function<Label(const Instance&)> label) : label_(std::move(label)) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& /*request*/) override {
    const std::scoped_lock lock(mutex_);
    calls.push_back(instances.size());
    std::vector<Classification> answers;
    for (const Instance& instance : instances) {
      asked.push_back(instance);
      answers.push_back({label_(instance)});
    }
    return answers;
  }

  std::vector<Instance> asked;
  std::vector<std::size_t> calls;  ///< The size of each.

 private:
  std::mutex mutex_;
  std::function<Label(const Instance&)> label_;
};

inline std::uint64_t mask_of(const Instance& instance) {
  return instance.true_attributes().words()[0];
}

struct TestedRun {
  TestedRun(std::size_t attributes, std::function<Label(const Instance&)> label)
      : oracle(std::make_shared<FunctionOracle>(std::move(label))) {
    setup.schema = numbered_schema(attributes);
    setup.membership = {.name = "test",
                        .description = {.schema = setup.schema, .is_fast = true},
                        .membership = oracle};
    setup.learner = horn_learner();
    setup.listeners.push_back(make_no_positive_listener());
  }
  explicit TestedRun(const TruthTable& table)
      : TestedRun(static_cast<std::size_t>(std::countr_zero(table.size())),
                  [table](const Instance& x) { return label_of(table[mask_of(x)]); }) {}

  Result learn() {
    setup.equivalence_by_testing = [this](Context& context) { return make_tester(context, plan); };
    return Session(setup).run();
  }

  std::shared_ptr<FunctionOracle> oracle;
  SessionSetup setup;
  TestPlan plan;
};

inline TruthTable truth_table(const Result& result) {
  return truth_table(std::get<RuleFindings>(result.findings).theory(), result.schema.size());
}

/// Clauses of two to five literals. With `horn`, each has one positive literal at most.
inline TruthTable random_clauses(std::size_t n, std::size_t clauses, bool horn, Random& random) {
  TruthTable table(std::size_t{1} << n, true);
  for (; clauses > 0; --clauses) {
    std::uint64_t premise = 0;
    std::uint64_t heads = 0;
    for (auto i = random.between(1, 3); i > 0; --i) premise |= std::uint64_t{1} << random.below(n);
    for (auto i = random.between(0, horn ? 1 : 2); i > 0; --i) {
      heads |= std::uint64_t{1} << random.below(n);
    }
    for (std::uint64_t x = 0; x < table.size(); ++x) {
      if ((x & premise) == premise && (x & heads) == 0) table[x] = false;
    }
  }
  return table;
}

/// The chance of each instance under the border distribution of the hypothesis `accepted`, worked
/// out from the words of docs/rules.md.
inline std::vector<double> border_chances(const TruthTable& accepted) {
  const auto n = static_cast<std::size_t>(std::countr_zero(accepted.size()));
  // starts[k][x]: whether some model has x as its first k attributes.
  std::vector<TruthTable> starts(n + 1, TruthTable(accepted.size()));
  for (std::size_t x = 0; x < accepted.size(); ++x) {
    for (std::size_t k = 0; accepted[x] && k <= n; ++k) starts[k][x % (std::size_t{1} << k)] = true;
  }
  std::vector<double> chances(accepted.size());
  for (std::size_t x = 0; x < accepted.size(); ++x) {
    if (!accepted[x]) continue;
    double chance = 1;
    for (std::size_t bit = 1, k = 1; k <= n; ++k, bit *= 2) {
      if (starts[k][(x ^ bit) % (2 * bit)]) chance /= 2;
    }
    chances[x] += chance / 2;
    for (std::size_t k = 0; k < n; ++k) {
      chances[x ^ (std::size_t{1} << k)] += chance / 2 / static_cast<double>(n);
    }
  }
  return chances;
}

struct PacTally {
  std::size_t runs = 0;
  std::size_t not_horn = 0;  ///< Runs that ended as `envelope`.
  std::size_t claims = 0;
  std::size_t false_claims = 0;
  double worst_claimed_error = 0;
};

/// Learns `runs` seeded targets of 6 to `most_attributes` attributes, on which both constant
/// hypotheses err by more than epsilon, and checks each error bound. Every other one has clauses
/// that are not Horn. The rows of Distribution::kRows are 200 random instances.
inline PacTally check_error_bounds(std::size_t runs, std::size_t most_attributes, TestPlan plan) {
  PacTally tally;
  for (std::uint64_t seed = 1; tally.runs < runs; ++seed) {
    Random random(seed);
    const std::size_t n = 6 + random.below(most_attributes - 5);
    const TruthTable target = random_clauses(n, 1 + random.below(8), tally.runs % 2 == 0, random);
    std::vector<double> chances(target.size(), 1 / static_cast<double>(target.size()));
    if (plan.distribution == Distribution::kRows) {
      std::ranges::fill(chances, 0);
      plan.rows.assign(200, {});
      for (Instance& row : plan.rows) {
        row = Instance(set_of_mask(n, random.below(target.size())));
        chances[mask_of(row)] += 1 / static_cast<double>(plan.rows.size());
      }
    }
    const auto error_of = [&](const TruthTable& guess) {
      double error = 0;
      for (std::size_t x = 0; x < target.size(); ++x)
        error += guess[x] != target[x] ? chances[x] : 0;
      return error;
    };
    const double positives = error_of(TruthTable(target.size(), false));
    if (std::min(positives, 1 - positives) <= plan.epsilon) continue;

    TestedRun run(target);
    run.plan = plan;
    run.setup.seed = seed;
    const Result result = run.learn();
    ++tally.runs;
    tally.not_horn += result.status == Status::kEnvelope ? 1 : 0;
    if (!result.guarantee.pac) continue;
    const TruthTable learned = truth_table(result);
    if (result.guarantee.pac->distribution == "border") chances = border_chances(learned);
    ++tally.claims;
    tally.false_claims += error_of(learned) > plan.epsilon ? 1 : 0;
    tally.worst_claimed_error = std::max(tally.worst_claimed_error, error_of(learned));
  }
  return tally;
}

}  // namespace querist::testing
