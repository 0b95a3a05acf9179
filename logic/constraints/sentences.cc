#include "querist/logic/constraints/sentences.h"

#include <fmt/core.h>

#include "querist/logic/constraints/wording.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

std::string range_words(const Feature& feature, const Interval& range) {
  if (range.min == range.max) return feature.value_name(range.min);
  if (range.max == feature.max) return "at least " + feature.value_name(range.min);
  const Value first = feature.lowest();
  if (range.min == first) return "at most " + feature.value_name(range.max);
  return fmt::format("from {} to {}", feature.value_name(range.min), feature.value_name(range.max));
}

}  // namespace

std::string values_in_words(const Condition& condition, const Schema& schema) {
  const Feature& feature = schema[condition.feature];
  if (feature.kind == FeatureKind::kBoolean) return condition.matching.contains(1) ? "Yes" : "No";
  std::vector<std::string> choices;
  if (feature.is_ordered()) {
    for (const Interval& range : stretches_of(condition.matching, feature)) {
      choices.push_back(range_words(feature, range));
    }
  } else {
    for (const Value value : condition.matching.values()) {
      choices.push_back(feature.value_name(value));
    }
  }
  return listed(choices, "or");
}

std::vector<Phrase> phrases_of(const std::vector<Condition>& conditions, const Schema& schema) {
  std::vector<Phrase> result;
  for (const Condition& condition : conditions) {
    const Feature& feature = schema[condition.feature];
    std::string text = fmt::format("{} is {}", feature.name, values_in_words(condition, schema));
    if (feature.kind == FeatureKind::kBoolean) {
      text = condition.matching.contains(1) ? feature.name : "not " + feature.name;
    }
    if (condition.matching.empty()) text = "no possible " + feature.name;
    result.push_back({std::move(text), feature.description});
  }
  return result;
}

std::string listed_phrases(const std::vector<Phrase>& phrases, std::string_view last_word) {
  std::vector<std::string> texts;
  for (const Phrase& phrase : phrases) texts.push_back(phrase.text);
  return listed(texts, last_word);
}

RuleWords rule_forbidding(const Conjunction& never, const Schema& schema) {
  if (!never.relations.empty()) {
    RuleWords words{phrases_of(never.conditions, schema), {}, true};
    for (const Relation& relation : never.relations) {
      words.conclusion.push_back({phrase_of(relation.negated(), schema)});
    }
    return words;
  }
  const Requirement requirement = requirement_of(never, schema);
  return {phrases_of(requirement.chosen, schema), phrases_of(requirement.needed, schema), true};
}

std::string RuleWords::sentence() const {
  if (forbids_all()) return "There is no example";
  if (conclusion.empty()) {
    return fmt::format("Never {}{}", listed_phrases(premise),
                       premise.size() > 1 ? " together" : "");
  }
  const std::string then = listed_phrases(conclusion, is_choice ? "or" : "and");
  return premise.empty() ? "Always " + then
                         : fmt::format("If {}, then {}", listed_phrases(premise), then);
}

}  // namespace querist
