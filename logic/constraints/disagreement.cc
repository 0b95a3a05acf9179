#include "querist/logic/constraints/disagreement.h"

#include <algorithm>

#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/solver.h"

namespace querist {
namespace {

Conjunction declared_values_of(const Instance& instance, const Schema& schema,
                               const Schema& declared) {
  if (schema == declared) return known_values_of(instance, schema);
  Conjunction known;
  const std::vector<Condition> meanings = meanings_of(schema, declared);
  for (std::size_t attribute = 0; attribute < meanings.size(); ++attribute) {
    if (instance[attribute] == kUnknownValue) continue;
    const auto& [feature, if_true] = meanings[attribute];
    known.conditions.push_back({feature, instance[attribute] == 1
                                             ? if_true
                                             : ValueSet::all_of(declared[feature]) - if_true});
  }
  return normalised(known, declared);
}

}  // namespace

Conjunction known_values_of(const Instance& instance, const Schema& schema) {
  Conjunction known;
  for (std::size_t feature = 0; feature < schema.size(); ++feature) {
    if (instance[feature] == kUnknownValue || schema[feature].value_count() == 1) continue;
    known.conditions.push_back({feature, ValueSet::between(instance[feature], instance[feature])});
  }
  return known;
}

bool has_single_values(const Conjunction& combination) {
  return combination.relations.empty() &&
         std::ranges::all_of(combination.conditions,
                             [](const Condition& each) { return each.allowed.count() == 1; });
}

bool reads_as_a_rule(const Conjunction& combination, PutAs put_as) {
  return put_as == PutAs::kRule || (put_as == PutAs::kSome && !has_single_values(combination));
}

bool says_possible(const Answer& answer) {
  return answer.example ? answer.example->label == Label::kPositive
                        : answer.verdict == Verdict::kRefuted;
}

Assertion assertion_of(const Answer& answer, const Schema& schema, const Schema& declared) {
  if (answer.example) {
    const Instance& instance = answer.example->instance;
    Conjunction values = declared_values_of(instance, schema, declared);
    if (answer.example->label == Label::kPositive) return {.possible = std::move(values)};
    if (answer.example->label == Label::kUnknown || !instance.is_complete()) return {};
    return {.never = {{std::move(values)}}};
  }
  if (answer.combination && answer.verdict == Verdict::kRefuted) {
    return {.possible = normalised(*answer.combination, declared)};
  }
  if (answer.verdict != Verdict::kHolds) return {};
  if (answer.combination) return {.never = {{*answer.combination}}};
  if (answer.rule) return {.never = constraints_of(HornTheory{*answer.rule}, schema, declared)};
  if (answer.kind != QuestionKind::kImplication) return {};
  return {.never = answer.constraints.value_or(Constraints{})};
}

std::vector<std::vector<std::size_t>> disagreements(std::span<const Assertion> assertions,
                                                    const Schema& declared) {
  ConstraintSolver solver(declared);
  std::vector<std::vector<ConstraintSolver::Switch>> switches(assertions.size());
  std::vector<std::size_t> forbidding;
  for (std::size_t place = 0; place < assertions.size(); ++place) {
    for (const Conjunction& never : assertions[place].never.forbidden) {
      switches[place].push_back(solver.forbid_when_on(never));
    }
    if (!switches[place].empty()) forbidding.push_back(place);
  }
  const auto allows = [&](const Conjunction& possible, const std::vector<std::size_t>& places) {
    std::vector<ConstraintSolver::Switch> on;
    for (const std::size_t place : places) {
      on.insert(on.end(), switches[place].begin(), switches[place].end());
    }
    return solver.allows(possible, on);
  };

  std::vector<std::vector<std::size_t>> found;
  for (std::size_t place = 0; place < assertions.size(); ++place) {
    const std::optional<Conjunction>& possible = assertions[place].possible;
    if (!possible || possible->empty || allows(*possible, forbidding)) continue;
    // The earliest go first, so that what is left is what was said most lately.
    std::vector<std::size_t> needed = forbidding;
    for (const std::size_t other : forbidding) {
      std::vector<std::size_t> fewer = needed;
      std::erase(fewer, other);
      if (!allows(*possible, fewer)) needed = std::move(fewer);
    }
    needed.insert(std::ranges::upper_bound(needed, place), place);
    found.push_back(std::move(needed));
  }
  return found;
}

}  // namespace querist
