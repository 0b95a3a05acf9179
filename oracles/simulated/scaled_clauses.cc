// A condition holds where one of a few conjunctions of attributes does. So a constraint gives a
// clause for each way to choose one of those for each of its conditions.

#include <fmt/core.h>

#include "querist/logic/constraints/spelling_out.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/logic/sat/sat_solver.h"
#include "querist/oracles/simulated/constraint_teacher.h"

namespace querist {
namespace {

using LiteralLists = std::vector<std::vector<int>>;

/// Clauses that together say that `feature` has none of `values`. Its second value has the variable
/// `second`, and the later ones those after it.
LiteralLists clauses_against(const ValueSet& values, const Feature& feature, int second) {
  const auto variable = [&](Value value) {
    return second + static_cast<int>(value - feature.min - 1);
  };
  LiteralLists clauses;
  if (feature.is_ordered()) {
    for (const auto& [min, max] : values.intervals()) {
      std::vector<int>& clause = clauses.emplace_back();
      if (min > feature.min) clause.push_back(-variable(min));
      if (max < feature.max) clause.push_back(variable(max + 1));
    }
  } else if (values.contains(feature.min)) {
    std::vector<int>& clause = clauses.emplace_back();
    for (const Value other : (ValueSet::all_of(feature) - values).values()) {
      clause.push_back(variable(other));
    }
  } else {
    for (const Value value : values.values()) clauses.push_back({-variable(value)});
  }
  return clauses;
}

}  // namespace

Cnf scaled_clauses(const Constraints& constraints, const Scaling& scaling) {
  const Schema& features = scaling.features();
  std::vector<int> second(features.size());
  for (std::size_t attribute = scaling.attributes().size(); attribute-- > 0;) {
    second[scaling.meaning(attribute).feature] = variable_of(attribute);
  }
  Cnf cnf = scaling.encode(Conjunction{});
  for (const Conjunction& never :
       without_relations(constraints, features, kRulesHaveNoArithmetic).forbidden) {
    LiteralLists clauses(never.empty ? 0 : 1);
    for (const auto& [feature, values] : never.conditions) {
      const LiteralLists ends = clauses_against(values, features[feature], second[feature]);
      if (cnf.clauses.size() + (clauses.size() * ends.size()) > limits::kRules) {
        throw InputError(
            fmt::format("as rules, these constraints pass the limit of {}; `learn constraints` "
                        "takes them as they are",
                        limits::kRules));
      }
      LiteralLists longer;
      for (const std::vector<int>& start : clauses) {
        for (const std::vector<int>& end : ends) {
          std::vector<int>& clause = longer.emplace_back(start);
          clause.insert(clause.end(), end.begin(), end.end());
        }
      }
      clauses = std::move(longer);
    }
    cnf.clauses.insert(cnf.clauses.end(), clauses.begin(), clauses.end());
  }
  return cnf;
}

}  // namespace querist
