#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "querist/learner/learner.h"

namespace querist {

class SessionListener;

/// Where the sample behind an error bound comes from; docs/rules.md defines each.
enum class Distribution : std::uint8_t { kUniform, kBorder, kRows };

/// How hard to test a hypothesis.
struct TestPlan {
  /// The most instances that `exhaustive` will list.
  static constexpr std::size_t kMostExhaustive = std::size_t{1} << 20;

  double epsilon = 0.1;  ///< Both above 0 and below 1.
  double delta = 0.05;
  Distribution distribution = Distribution::kUniform;
  std::vector<Instance> rows;  ///< For Distribution::kRows: at least one.
  bool exhaustive = false;     ///< Ask about every instance in place of a sample.
  /// A stage gives up after this many questions in a row that refute nothing. With 0, only the
  /// sample is asked.
  std::size_t stage_cap = 2000;
};

/// Answers equivalence queries by asking `context.membership`, and marks the context accordingly.
/// Its questions depend on the seed and the answers, and never on `context.jobs`. Throws
/// InputError where the plan cannot be carried out on this context.
std::unique_ptr<EquivalenceOracle> make_tester(Context& context, TestPlan plan);

/// For a session that uses the tester: where no positive is known, takes the guessed rules out of
/// the result, since they would say that nothing works.
std::shared_ptr<SessionListener> make_no_positive_listener();

}  // namespace querist
