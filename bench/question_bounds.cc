#include "querist/bench/question_bounds.h"

#include <cmath>

#include "querist/logic/canonical_basis.h"

namespace querist {
namespace {

void add_horn_bounds(BenchTrial& trial) {
  const auto m = static_cast<double>(trial.target_size);
  if (trial.learner == "exploration") {
    trial.lower_bound = m;
    return;
  }
  if (trial.learner != "horn" || trial.policy == "none" || trial.noise > 0) return;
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

void add_question_bounds(const KnownTarget& target, bool has_messages, BenchTrial& trial) {
  trial.features = target.schema.size();
  trial.target_form = target.is_labelled_table() ? "table" : name_of(target.form());
  trial.target_size =
      target.is_labelled_table() ? target.rows.size() : target.constraints.forbidden.size();
  if (!target.hypothesis) return;
  std::visit(ByForm{[&](const HornTheory& rules) {
                      trial.target_size = canonical_basis(rules).size();
                      add_horn_bounds(trial);
                    },
                    [&](const Conjunction& conjunction) {
                      trial.target_size = conjunction.conditions.size();
                      // A message is worth more than one bit.
                      if (!has_messages) add_conjunction_bounds(trial);
                    },
                    [](const Constraints&) {}},
             *target.hypothesis);
}

std::vector<std::string> bound_accounts(const BenchTrial& trial) {
  std::vector<std::string> sentences;
  if (trial.lower_bound) {
    sentences.emplace_back(
        trial.learner == "exploration"
            ? "The lower bound of exploration is the number of rules, since each must be confirmed."
            : "The lower bound is log₂ C(n, k): an answer gives one bit, and the k features that "
              "matter must be picked from n. It holds on average over such targets.");
  }
  if (trial.upper_bound) {
    sentences.emplace_back(
        trial.learner == "passive"
            ? "The upper bound of passive is the PAC bound, (ln |H| + ln(1/δ)) / ε."
            : "The upper bound of horn is that of HORN1, m²(n + 1) + 2m(n + 1) + 1 for m rules "
              "over n features. The textbook variant's is higher, as it forgets its positives.");
  }
  return sentences;
}

}  // namespace querist
