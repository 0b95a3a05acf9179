#include "querist/oracles/human/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "querist/logic/constraints/wording.h"

namespace querist {
namespace {

/// "A", "A and B", "A, B and C".
std::string listed(const std::vector<std::string>& items, std::string_view last_joint) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), last_joint,
                     items.back());
}

std::string listed(const std::vector<Phrase>& phrases, std::string_view last_joint = "and") {
  std::vector<std::string> texts;
  for (const Phrase& phrase : phrases) texts.push_back(phrase.text);
  return listed(texts, last_joint);
}

std::string range_words(const Feature& feature, const Interval& range) {
  if (range.min == range.max) return feature.value_name(range.min);
  if (range.max == feature.max) return "at least " + feature.value_name(range.min);
  const Value first = feature.lowest();
  if (range.min == first) return "at most " + feature.value_name(range.max);
  return fmt::format("from {} to {}", feature.value_name(range.min), feature.value_name(range.max));
}

}  // namespace

Wording::Wording(Schema features, std::string concept_name, bool scale)
    : features_(std::move(features)), concept_name_(std::move(concept_name)) {
  if (scale && !is_boolean(features_)) scaling_ = Scaling::with_defaults(features_);
}

const Schema& Wording::schema() const { return scaling_ ? scaling_->attributes() : features_; }

HornTheory Wording::background() const { return scaling_ ? scaling_->background() : HornTheory{}; }

std::optional<Instance> Wording::as_written(const Instance& asked) const {
  return scaling_ ? scaling_->decode(asked) : asked;
}

Instance Wording::as_asked(const Instance& written) const {
  return scaling_ ? scaling_->encode(written) : written;
}

Condition Wording::meaning(std::size_t attribute, const ValueSet& values) const {
  if (!scaling_) return {attribute, values};
  const auto& [feature, if_true] = scaling_->meaning(attribute);
  ValueSet allowed;
  if (values.contains(1)) allowed = if_true;
  if (values.contains(0)) allowed = allowed | (ValueSet::all_of(features_[feature]) - if_true);
  return {feature, allowed};
}

std::string Wording::value_name(std::size_t feature, Value value) const {
  if (value == kUnknownValue) return "unknown";
  if (features_[feature].kind == FeatureKind::kBoolean) return value == 1 ? "yes" : "no";
  return features_[feature].value_name(value);
}

std::string Wording::values_text(const Condition& condition) const {
  const Feature& feature = features_[condition.feature];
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

std::vector<Phrase> Wording::phrases_of(const std::vector<Condition>& conditions) const {
  std::vector<Phrase> result;
  for (const Condition& condition : conditions) {
    const Feature& feature = features_[condition.feature];
    std::string text = fmt::format("{} is {}", feature.name, values_text(condition));
    if (feature.kind == FeatureKind::kBoolean) {
      text = condition.matching.contains(1) ? feature.name : "not " + feature.name;
    }
    if (condition.matching.empty()) text = "no possible " + feature.name;
    result.push_back({std::move(text), feature.description});
  }
  return result;
}

std::vector<Condition> Wording::as_declared(const Conjunction& conjunction) const {
  std::map<std::size_t, ValueSet> by_feature;
  for (const Condition& condition : conjunction.conditions) {
    const auto [feature, allowed] = meaning(condition.feature, condition.matching);
    ValueSet& so_far = by_feature.try_emplace(feature, allowed).first->second;
    so_far = so_far & allowed;
  }
  std::vector<Condition> result;
  for (const auto& [feature, allowed] : by_feature) result.push_back({feature, allowed});
  return result;
}

std::vector<Condition> Wording::conditions(const AttributeSet& attributes) const {
  Conjunction all;
  for (const std::size_t attribute : attributes) {
    all.conditions.push_back({attribute, ValueSet::of({1})});
  }
  return as_declared(all);
}

std::vector<Phrase> Wording::phrases(const Conjunction& conjunction) const {
  return phrases_of(as_declared(conjunction));
}

std::vector<Phrase> Wording::phrases(const AttributeSet& attributes) const {
  return phrases_of(conditions(attributes));
}

RuleWords Wording::words(const Rule& rule) const {
  // A rule that would give a feature two values can only mean that its premise is impossible.
  const bool is_absurd = std::ranges::any_of(conditions(rule.premise | rule.conclusion),
                                             [](const Condition& c) { return c.matching.empty(); });
  return {phrases(rule.premise), is_absurd ? std::vector<Phrase>() : phrases(rule.conclusion)};
}

std::string Wording::together(const Conjunction& combination) const {
  // A "not" in the middle could be taken to deny all that follows it.
  std::vector<Condition> denials_last = combination.conditions;
  std::ranges::stable_partition(denials_last, [&](const Condition& each) {
    return features_[each.feature].kind != FeatureKind::kBoolean || each.matching.contains(1);
  });
  return listed(phrases_of(denials_last));
}

std::string Wording::span_of(const Condition& values) const {
  const Feature& feature = features_[values.feature];
  std::vector<std::string> parts;
  for (const auto& [min, max] : stretches_of(values.matching, feature)) {
    if (feature.is_ordered() && max - min > 1) {
      parts.push_back(fmt::format("{} to {}", feature.value_name(min), feature.value_name(max)));
      continue;
    }
    for (Value value = min; value <= max; ++value)
      parts.push_back(value_name(values.feature, value));
  }
  return listed(parts, "and");
}

std::string Wording::each_of(const Conjunction& box) const {
  Conjunction fixed;
  std::vector<std::string> spans;
  for (const Condition& each : box.conditions) {
    if (each.matching.count() == 1) {
      fixed.conditions.push_back(each);
    } else {
      spans.push_back(fmt::format("{} ({})", features_[each.feature].name, span_of(each)));
    }
  }
  if (spans.empty()) return together(fixed);
  const std::string lead = fixed.conditions.empty() ? "Every" : together(fixed) + ", with every";
  return fmt::format("{} {} of {}", lead, spans.size() > 1 ? "mix" : "value", listed(spans, "and"));
}

RuleWords Wording::forbidding(const Conjunction& never) const {
  if (!never.relations.empty()) {
    RuleWords words{phrases_of(never.conditions), {}, true};
    for (const Relation& relation : never.relations) {
      words.conclusion.push_back({phrase_of(relation.negated(), features_)});
    }
    return words;
  }
  const Requirement requirement = requirement_of(never, features_);
  return {phrases_of(requirement.chosen), phrases_of(requirement.needed), true};
}

std::string Wording::remedy(const std::vector<Condition>& choices) const {
  std::vector<std::pair<std::string, std::vector<std::string>>> names_by_value;
  for (const Condition& choice : choices) {
    const std::string value = values_text(choice);
    if (names_by_value.empty() || names_by_value.back().first != value) {
      names_by_value.push_back({value, {}});
    }
    names_by_value.back().second.push_back(features_[choice.feature].name);
  }
  std::vector<std::string> parts;
  for (const auto& [value, names] : names_by_value) {
    parts.push_back(fmt::format("{} to {}", listed(names, "or"), value));
  }
  return fmt::format("Set {}.", fmt::join(parts, ", or "));
}

std::string RuleWords::sentence() const {
  if (forbids_all()) return "There is no example";
  if (conclusion.empty()) {
    return fmt::format("Never {}{}", listed(premise), premise.size() > 1 ? " together" : "");
  }
  const std::string then = listed(conclusion, is_choice ? "or" : "and");
  return premise.empty() ? "Always " + then : fmt::format("If {}, then {}", listed(premise), then);
}

std::string Wording::sentence(const Conjunction& conjunction) const {
  if (conjunction.empty) return "nothing";
  return conjunction.conditions.empty() ? "anything" : listed(phrases(conjunction));
}

std::string Wording::summary(const Instance& instance) const {
  const std::optional<Instance> written = as_written(instance);
  if (!written) return "a feature with two values at once";
  std::vector<std::string> parts;
  for (std::size_t feature = 0; feature < features_.size(); ++feature) {
    const Value value = (*written)[feature];
    if (features_[feature].kind != FeatureKind::kBoolean) {
      parts.push_back(fmt::format("{} is {}", features_[feature].name, value_name(feature, value)));
    } else if (value != 0) {
      parts.push_back((value == 1 ? "" : "perhaps ") + features_[feature].name);
    }
  }
  return parts.empty() ? "none of the features" : fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace querist
