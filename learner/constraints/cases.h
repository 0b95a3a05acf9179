#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "querist/learner/constraints/messages.h"
#include "querist/learner/constraints/relations/amounts.h"
#include "querist/learner/constraints/relations/product_search.h"
#include "querist/logic/constraints/combinations.h"

namespace querist::constraints {

struct RefusedCase {
  Instance instance;
  std::string message;
  MessageKinds::Kind kind = MessageKinds::kNone;
  std::vector<Value> numbers;  ///< As FeatureNumbers::row_of() gives them.
};

/// The complete instances that have an answer.
struct KnownCases {
  /// Without `relates`, no relation is ever suspected.
  KnownCases(const Schema& features, bool relates)
      : schema(features),
        numbers(features, relates),
        positives_by_value(cells_to_cover(features, {}, 0)),
        messages(features) {}

  /// Each instance is added once, or again after "cannot tell".
  void add(const Example& example) {
    labels[example.instance] = example.label;
    if (example.label == Label::kPositive) {
      positives.push_back(example.instance);
      numbers_of_positives.push_back(numbers.row_of(example.instance));
      positives_by_value.add(example.instance);
    } else if (example.label == Label::kNegative) {
      refusals.push_back({example.instance, example.note,
                          messages.kind_of(example.note, example.instance),
                          numbers.row_of(example.instance)});
      amounts.add(refusals.back().kind, example.note, example.instance);
    }
  }

  /// Of an ordered feature, only values beyond all that worked: those between are just not sampled.
  [[nodiscard]] std::vector<Condition> values_that_never_worked() const {
    Conjunction worked = Conjunction::nothing();
    for (const Instance& positive : positives) {
      worked = generalised(worked, positive, schema, Language::kInternalDisjunction);
    }
    for (Condition& each : worked.conditions)
      each.matching = ValueSet::all_of(schema[each.feature]) - each.matching;
    return worked.conditions;
  }

  const Schema& schema;
  FeatureNumbers numbers;
  std::unordered_map<Instance, Label> labels;
  std::vector<Instance> positives;
  std::vector<std::vector<Value>> numbers_of_positives;
  HeldCombinations positives_by_value;  ///< Has a cell for each value of an unordered feature.
  std::vector<RefusedCase> refusals;
  MessageKinds messages;
  QuotedAmounts amounts{numbers};
  ProductSearch products;
};

/// Whether `conjunction` covers a complete instance.
inline bool covers(const Conjunction& conjunction, const Instance& instance) {
  return classify(conjunction, instance) == Label::kPositive;
}

/// The conjunction that covers just `instance`.
inline Conjunction only(const Instance& instance, const Schema& schema) {
  return generalised(Conjunction::nothing(), instance, schema, Language::kInternalDisjunction);
}

}  // namespace querist::constraints
