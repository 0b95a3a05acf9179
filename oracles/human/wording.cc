#include "querist/oracles/human/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "querist/logic/notation.h"

namespace querist {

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

std::vector<Condition> Wording::conditions(const AttributeSet& attributes) const {
  std::map<std::size_t, ValueSet> by_feature;
  for (const std::size_t attribute : attributes) {
    const auto [feature, allowed] = meaning(attribute, ValueSet::of({1}));
    ValueSet& so_far = by_feature.try_emplace(feature, allowed).first->second;
    so_far = so_far & allowed;
  }
  std::vector<Condition> result;
  for (const auto& [feature, allowed] : by_feature) result.push_back({feature, allowed});
  return result;
}

RuleWords Wording::words(const Rule& rule) const {
  // A rule that would give a feature two values can only mean that its premise is impossible.
  const bool is_absurd = std::ranges::any_of(conditions(rule.premise | rule.conclusion),
                                             [](const Condition& c) { return c.matching.empty(); });
  return {phrases_of(conditions(rule.premise), features_),
          is_absurd ? std::vector<Phrase>() : phrases_of(conditions(rule.conclusion), features_)};
}

std::string Wording::together(const Conjunction& combination) const {
  // A "not" in the middle could be taken to deny all that follows it.
  std::vector<Condition> denials_last = combination.conditions;
  std::ranges::stable_partition(denials_last, [&](const Condition& each) {
    return features_[each.feature].kind != FeatureKind::kBoolean || each.matching.contains(1);
  });
  return listed_phrases(phrases_of(denials_last, features_));
}

std::string Wording::span_of(const Condition& values) const {
  const auto name = [&](Value value) { return value_name(values.feature, value); };
  return listed(value_parts(values.matching, features_[values.feature], " to ", name));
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

std::string Wording::remedy(const std::vector<Condition>& choices) const {
  std::vector<std::pair<std::string, std::vector<std::string>>> names_by_value;
  for (const Condition& choice : choices) {
    const std::string value = values_in_words(choice, features_);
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

std::string Wording::sentence(const Conjunction& conjunction) const {
  if (conjunction.empty) return "nothing";
  return conjunction.conditions.empty()
             ? "anything"
             : listed_phrases(phrases_of(conjunction.conditions, features_));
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
