#pragma once

#include "querist/bench/families/families.h"
#include "querist/learner/elimination/candidate_elimination.h"
#include "querist/learner/session/session.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/oracles/table/table_oracle.h"
#include "querist/tests/support/concept_cases.h"

// Whole runs of candidate elimination, for tests and benchmarks.
namespace querist::testing {

/// A random instance that `target` covers.
inline Example positive_of(const Conjunction& target, const Schema& schema, Random& random) {
  std::vector<Value> values;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    const ValueSet allowed = allowed_values(target, i, schema);
    values.push_back(allowed.at(random.below(allowed.count())));
  }
  return yes(Instance(values));
}

struct ConceptRun {
  /// With membership alone.
  explicit ConceptRun(const Oracle& oracle, std::vector<Example> examples = {})
      : setup{.schema = oracle.description.schema,
              .membership = oracle,
              .examples = std::move(examples),
              .pool = oracle.description.pool} {}

  /// With membership alone, from one positive.
  static ConceptRun from_positive(const Schema& schema, const Conjunction& target,
                                  const Simulation& simulation) {
    Random random(simulation.seed + 1);
    return ConceptRun(concept_oracle(schema, target, simulation),
                      {positive_of(target, schema, random)});
  }

  ConceptRun& with_equivalence() {
    setup.equivalence = setup.membership;
    return *this;
  }

  Result learn() {
    if (!setup.learner) {
      setup.learner = [this](Context& context) { return candidate_elimination(context, settings); };
    }
    return Session(setup).run();
  }

  SessionSetup setup;
  EliminationSettings settings{.checks = 0};  ///< So that the counts are those of learning.
};

inline const ConceptFindings& concept_findings(const Result& result) {
  return std::get<ConceptFindings>(result.findings);
}

/// Four integer features in 0..1,000,000.
inline Schema four_integers() {
  Schema schema;
  for (const char* name : {"a", "b", "c", "d"})
    schema.push_back(Feature::integer(name, 0, 1'000'000));
  return schema;
}

}  // namespace querist::testing
