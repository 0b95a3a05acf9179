#include "querist/bench/scoring.h"

#include <utility>

#include "querist/logic/concepts/version_space/count.h"
#include "querist/logic/constraints/counting.h"
#include "querist/logic/constraints/ordered_numbers.h"
#include "querist/logic/constraints/out_of_reach.h"
#include "querist/logic/constraints/solver.h"
#include "querist/logic/error.h"

namespace querist {
namespace {

constexpr std::uint64_t kOverlapSteps = 200'000'000;

void score_on_rows(const Constraints& learned, const KnownTarget& target, BenchTrial& trial) {
  std::uint64_t both = 0;
  std::uint64_t either = 0;
  for (const Example& row : target.rows) {
    const bool is_allowed = classify(learned, row.instance) != Label::kNegative;
    const bool is_positive = row.label == Label::kPositive;
    both += is_allowed && is_positive ? 1 : 0;
    either += is_allowed || is_positive ? 1 : 0;
  }
  trial.correct = both == either;
  trial.overlap = either == 0 ? 1 : static_cast<double>(both) / static_cast<double>(either);
}

bool is_the_target(const Result& result, const Constraints& learned, const KnownTarget& target) {
  // Rules are compared with rules by closures, which is far quicker than by search.
  if (target.form() == Form::kRules && form_of(result) == Form::kRules)
    return !find_difference(*target.hypothesis, hypothesis_of(result), target.schema);
  return !find_difference(target.constraints, learned, target.schema);
}

}  // namespace

Constraints learned_over(const Result& result, const Schema& schema) {
  if (const auto difference =
          schema_difference(with_numbers_ordered(schema), "the target",
                            with_numbers_ordered(declared_features(result)), "the result")) {
    throw Error(*difference);
  }
  return forbidden_by(constraints_of(result));
}

std::optional<double> overlap_of(const Constraints& a, const Constraints& b, const Schema& schema) {
  Constraints joint = a;
  joint.forbidden.insert(joint.forbidden.end(), b.forbidden.begin(), b.forbidden.end());
  SearchBudget budget(kOverlapSteps);
  std::vector<mpz_class> counts;
  for (const Constraints* each : {&a, &b, &std::as_const(joint)}) {
    try {
      const auto valid = ValidInstances::of(*each, schema, budget);
      if (!valid) return std::nullopt;
      counts.push_back(valid->count());
    } catch (const OutOfReach&) {
      return std::nullopt;
    }
  }
  const mpz_class either = counts[0] + counts[1] - counts[2];
  return either == 0 ? 1 : share_of(counts[2], either);
}

void score(const Result& result, const Constraints& learned, const KnownTarget& target,
           BenchTrial& trial) {
  trial.status = name_of(result.status);
  trial.form = name_of(form_of(result));
  trial.queries = result.queries;
  trial.effort = result.effort;
  if (target.is_labelled_table()) {
    score_on_rows(learned, target, trial);
  } else {
    trial.correct = is_the_target(result, learned, target);
    trial.overlap = trial.correct ? 1 : overlap_of(target.constraints, learned, target.schema);
  }
  if (result.status == Status::kStopped || result.status == Status::kInconsistent)
    trial.correct = false;
}

bool is_faulty(const BenchTrial& trial) {
  const bool can_say_it =
      trial.form == trial.target_form || trial.form == name_of(Form::kConstraints);
  return trial.failed() || (!trial.correct && trial.noise == 0 && can_say_it &&
                            trial.status == name_of(Status::kExact));
}

}  // namespace querist
