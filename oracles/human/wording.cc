#include "querist/oracles/human/wording.h"

#include <fmt/format.h>

#include <map>

namespace querist {
namespace {

/// "A", "A and B", "A, B and C".
std::string listed(const std::vector<std::string>& items, std::string_view last_joint) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), last_joint,
                     items.back());
}

std::string listed(const std::vector<Phrase>& phrases) {
  std::vector<std::string> texts;
  for (const Phrase& phrase : phrases) texts.push_back(phrase.text);
  return listed(texts, "and");
}

std::string range_words(const Feature& feature, const Interval& range) {
  if (range.min == range.max) return feature.value_name(range.min);
  if (range.max == feature.max) return "at least " + feature.value_name(range.min);
  if (range.min == feature.min) return "at most " + feature.value_name(range.max);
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

std::string Wording::text_of(const Condition& condition) const {
  const Feature& feature = features_[condition.feature];
  if (condition.allowed.empty()) return feature.name + " has two values at once";
  if (feature.kind == FeatureKind::kBoolean) {
    return condition.allowed.contains(1) ? feature.name : "not " + feature.name;
  }
  std::vector<std::string> choices;
  if (feature.is_ordered()) {
    for (const Interval& range : condition.allowed.intervals()) {
      choices.push_back(range_words(feature, range));
    }
  } else {
    for (const Value value : condition.allowed.values()) {
      choices.push_back(feature.value_name(value));
    }
  }
  return fmt::format("{} is {}", feature.name, listed(choices, "or"));
}

std::vector<Phrase> Wording::phrases(const Conjunction& conjunction) const {
  std::map<std::size_t, ValueSet> by_feature;
  for (const Condition& condition : conjunction.conditions) {
    const auto [feature, allowed] = meaning(condition.feature, condition.allowed);
    ValueSet& so_far = by_feature.try_emplace(feature, allowed).first->second;
    so_far = so_far & allowed;
  }
  std::vector<Phrase> result;
  for (const auto& [feature, allowed] : by_feature) {
    result.push_back({text_of({feature, allowed}), features_[feature].description});
  }
  return result;
}

std::vector<Phrase> Wording::phrases(const AttributeSet& attributes) const {
  Conjunction all;
  for (const std::size_t attribute : attributes) {
    all.conditions.push_back({attribute, ValueSet::of({1})});
  }
  return phrases(all);
}

std::string Wording::sentence(const Rule& rule) const {
  const std::vector<Phrase> premise = phrases(rule.premise);
  if (rule.impossible) {
    if (premise.empty()) return "There is no example";
    return fmt::format("Never {}{}", listed(premise), premise.size() > 1 ? " together" : "");
  }
  const std::string conclusion = listed(phrases(rule.conclusion));
  return premise.empty() ? "Always " + conclusion
                         : fmt::format("If {}, then {}", listed(premise), conclusion);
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
