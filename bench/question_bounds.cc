#include "querist/bench/question_bounds.h"

#include <cmath>

#include "querist/logic/basis/canonical_basis.h"

namespace querist {
namespace {

void add_horn_bounds(BenchTrial& trial) {
  const auto m = static_cast<double>(trial.target_size);
  if (trial.learner == "exploration") {
    trial.lower_bound = m;
    return;
  }
  if (trial.policy == "none" || trial.noise > 0) return;
  // Each of at most m stored negatives is added once and shrinks at most n times, at up to m
  // membership queries a time. A positive removes one of at most m(n + 1) conclusions, which the
  // textbook algorithm restores after every negative.
  const double negatives = m * static_cast<double>(trial.features + 1);
  const double positives = trial.variant == "textbook" ? negatives * negatives : negatives;
  trial.upper_bound = negatives + positives + (m * negatives) + 1;
}

void add_conjunction_bounds(BenchTrial& trial) {
  if (trial.learner == "passive" || trial.policy != "none") return;
  const auto n = static_cast<double>(trial.features);
  const auto k = static_cast<double>(trial.target_size);
  trial.lower_bound =
      (std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1)) / std::log(2);
}

}  // namespace

void add_question_bounds(const KnownTarget& target, BenchTrial& trial) {
  trial.features = target.schema.size();
  if (const auto* rules = std::get_if<HornTheory>(&target.hypothesis)) {
    trial.target_size = canonical_basis(*rules).size();
    add_horn_bounds(trial);
  } else {
    trial.target_size = std::get<Conjunction>(target.hypothesis).conditions.size();
    add_conjunction_bounds(trial);
  }
}

}  // namespace querist
