#include "querist/logic/constraints/disagreement.h"

#include <algorithm>

#include "querist/logic/constraints/conversion.h"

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
                             [](const Condition& each) { return each.matching.count() == 1; });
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
  if (answer.kind != QuestionKind::kImplication || answer.constraints() == nullptr) return {};
  return {.never = *answer.constraints()};
}

}  // namespace querist
