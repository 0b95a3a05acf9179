#include <utility>

#include "querist/formats/comparison.h"
#include "querist/formats/comparison/matching.h"
#include "querist/logic/constraints/implication.h"
#include "querist/logic/constraints/solver.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/notation.h"
#include "querist/system/text.h"

namespace querist {
namespace {

/// `A & B -> C | D`, or just what is required where there is one condition.
std::string as_requirement(const Conjunction& never, const Schema& schema) {
  if (!never.relations.empty()) {
    const std::string line = constraint_text(never, schema);
    return never.conditions.empty() ? line.substr(line.find(' ') + 1) : line;
  }
  if (never.conditions.empty()) return "false";
  if (never.conditions.size() == 1) {
    const auto& [feature, allowed] = never.conditions.front();
    return to_text(Conjunction{{{feature, ValueSet::all_of(schema[feature]) - allowed}}}, schema);
  }
  const auto [chosen, needed] = requirement_of(never, schema);
  std::vector<std::string> ways;
  for (const Condition& way : needed) ways.push_back(to_text(way, schema));
  return combination_text({chosen}, schema) + " -> " +
         (ways.empty() ? "false" : joined(ways, " | "));
}

std::vector<Constraint> lacking_in(const Constraints& others, const std::vector<Constraint>& own,
                                   const Schema& schema) {
  std::vector<Constraint> lacking;
  for (const std::size_t i : not_implied(forbidden_by(own), others, schema)) {
    lacking.push_back(own[i]);
  }
  return lacking;
}

}  // namespace

Comparison compare(ConstraintsFile a, const std::string& first, ConstraintsFile b,
                   const std::string& second) {
  Comparison comparison = joint_features(a.schema, first, b.schema, second);
  const Schema& schema = comparison.schema;
  a = over_features(std::move(a), schema, first);
  b = over_features(std::move(b), schema, second);
  const Constraints in_a = forbidden_by(a.constraints);
  const Constraints in_b = forbidden_by(b.constraints);
  comparison.first = {first, lacking_in(in_b, a.constraints, schema)};
  comparison.second = {second, lacking_in(in_a, b.constraints, schema)};
  const bool first_accepts = !comparison.second.own.empty();
  const Comparison::Side& stricter = first_accepts ? comparison.second : comparison.first;
  if (stricter.own.empty()) return comparison;
  const Conjunction& never = stricter.own.front().never;
  std::vector<Value> least;
  for (const Feature& feature : schema) least.push_back(feature.min);
  if (auto instance =
          ConstraintSolver(schema, first_accepts ? in_a : in_b).find_near(Instance(least), never)) {
    comparison.difference = {std::move(*instance), first_accepts ? first : second, stricter.path,
                             as_requirement(never, schema)};
  }
  return comparison;
}

}  // namespace querist
