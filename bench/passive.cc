#include "querist/bench/passive.h"

#include <algorithm>

#include "querist/bench/targets/test_set.h"
#include "querist/logic/bounds/language_size.h"
#include "querist/logic/bounds/sample_bounds.h"
#include "querist/logic/constraints/conversion.h"

namespace querist {
namespace {

/// `specific` covers no negative, so it errs just on the positives that it misses.
double balanced_error(const Conjunction& specific, const Conjunction& target,
                      const Schema& schema) {
  if (target.empty) return 0;
  double covered = 1;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    covered *= static_cast<double>(allowed_values(specific, i, schema).count()) /
               static_cast<double>(allowed_values(target, i, schema).count());
  }
  return (1 - covered) / 2;
}

}  // namespace

Language language_of(const Conjunction& conjunction, const Schema& schema) {
  const bool has_disjunction = std::ranges::any_of(conjunction.conditions, [&](const Condition& c) {
    return !schema[c.feature].is_ordered() && c.matching.count() > 1;
  });
  return has_disjunction ? Language::kInternalDisjunction : Language::kConjunctions;
}

void run_passive(const KnownTarget& target, double epsilon, double delta, BenchTrial& trial) {
  const Schema& schema = target.schema;
  const auto& truth = std::get<Conjunction>(*target.hypothesis);
  const Language language = language_of(truth, schema);
  const TestSet tests(target, trial.seed);
  Random random(trial.seed);
  Conjunction specific = Conjunction::nothing();
  trial.curve = {{0, tests.error_of(constraints_of(specific, schema))}};
  while (balanced_error(specific, truth, schema) > epsilon) {
    ++trial.queries.membership;
    if (random.chance(0.5)) continue;  // A negative, which teaches this learner nothing.
    specific = generalised(specific, *draw_positive(target, random), schema, language);
    trial.curve.push_back(
        {trial.queries.membership, tests.error_of(constraints_of(specific, schema))});
  }
  trial.status = name_of(Status::kApproximate);
  trial.correct = subsumes(truth, specific);
  trial.form = name_of(Form::kConcept);
  trial.overlap = 1 - (2 * balanced_error(specific, truth, schema));
  trial.upper_bound = samples_by_size(concept_count(schema, language) + 1, epsilon, delta);
}

}  // namespace querist
