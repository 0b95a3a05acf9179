#include "querist/logic/constraints/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "querist/logic/notation.h"

namespace querist {
namespace {

/// An option such as `-std=c99` reads best as it is typed, so only what would blur a sentence is
/// put in quotes.
std::string name_in_prose(const std::string& name) {
  const auto blurs = [](unsigned char c) { return c <= ' ' || c == ',' || c == '"'; };
  return name.empty() || std::ranges::any_of(name, blurs) ? quoted_name(name) : name;
}

bool is_one_sided(const Condition& condition, const Feature& feature) {
  const ValueSet& values = condition.allowed;
  return feature.is_ordered() && values.intervals().size() == 1 && values.count() > 1 &&
         (values.min() == feature.min || values.max() == feature.max);
}

bool reads_as_missing(const Condition& condition, const Feature& feature) {
  const ValueSet others = ValueSet::all_of(feature) - condition.allowed;
  if (feature.kind == FeatureKind::kBoolean) return others.contains(1);
  if (feature.is_ordered()) {
    return others.intervals().size() < condition.allowed.intervals().size() ||
           (others.count() == 1 && condition.allowed.count() > 1 && others.min() != feature.min);
  }
  return others.count() < condition.allowed.count();
}

Condition opposite_of(const Condition& condition, const Schema& schema) {
  return {condition.feature, ValueSet::all_of(schema[condition.feature]) - condition.allowed};
}

}  // namespace

std::string phrase_of(const Condition& condition, const Schema& schema) {
  const Feature& feature = schema[condition.feature];
  const ValueSet& values = condition.allowed;
  const std::string name = name_in_prose(feature.name);
  const auto value = [&](Value v) { return name_in_prose(feature.value_name(v)); };
  if (feature.kind == FeatureKind::kBoolean) {
    if (values.count() == 2) return name + " on or off";
    return values.contains(1) ? name : "no " + name;
  }
  if (is_one_sided(condition, feature) && values.count() < feature.value_count()) {
    return values.min() == feature.min ? fmt::format("{} <= {}", name, value(values.max()))
                                       : fmt::format("{} >= {}", name, value(values.min()));
  }
  std::vector<std::string> parts;
  for (const auto& [min, max] : values.intervals()) {
    if (feature.is_ordered() && max - min > 1) {
      parts.push_back(value(min) + ".." + value(max));
      continue;
    }
    for (Value v = min; v <= max; ++v) parts.push_back(value(v));
  }
  return fmt::format("{} = {}", name, fmt::join(parts, " or "));
}

std::string phrase_of(const std::vector<Condition>& conditions, const Schema& schema,
                      const std::string& last_word) {
  std::string text;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    const bool is_last = i + 1 == conditions.size() && !last_word.empty();
    if (i > 0) text += is_last ? " " + last_word + " " : ", ";
    text += phrase_of(conditions[i], schema);
  }
  return text;
}

Requirement requirement_of(const Conjunction& never, const Schema& schema) {
  Requirement requirement;
  for (const Condition& condition : never.conditions) {
    if (reads_as_missing(condition, schema[condition.feature])) {
      requirement.needed.push_back(opposite_of(condition, schema));
    } else {
      requirement.chosen.push_back(condition);
    }
  }
  // "Staple only with Copies <= 9" says what to do, and "not with Copies >= 10" does not.
  std::vector<Condition>& chosen = requirement.chosen;
  const auto is_bound = [&](const Condition& c) { return is_one_sided(c, schema[c.feature]); };
  if (chosen.size() == 2 && requirement.needed.empty() &&
      std::ranges::count_if(chosen, is_bound) == 1) {
    const auto bound = std::ranges::find_if(chosen, is_bound);
    requirement.needed.push_back(opposite_of(*bound, schema));
    chosen.erase(bound);
  }
  return requirement;
}

std::string phrase_of(const Conjunction& never, const Schema& schema) {
  if (never.empty) return "nothing is forbidden";
  if (never.conditions.empty()) return "nothing works";
  const auto [chosen, needed] = requirement_of(never, schema);
  const std::string alternatives = phrase_of(needed, schema, "");
  if (chosen.empty()) {
    return needed.size() == 1 ? alternatives + " is always needed"
                              : "always needs one of " + alternatives;
  }
  const std::string first = phrase_of(chosen.front(), schema);
  const std::string others = phrase_of({chosen.begin() + 1, chosen.end()}, schema, "and");
  if (needed.empty()) {
    if (chosen.size() == 1) return first + " never works";
    if (chosen.size() == 2) return first + " does not go with " + others;
    return "never all of " + phrase_of(chosen, schema, "and");
  }
  const std::string subject = chosen.size() == 1 ? first : first + " together with " + others;
  if (needed.size() > 1) return subject + " needs one of " + alternatives;
  return subject + (chosen.size() == 1 ? " only with " : " needs ") + alternatives;
}

}  // namespace querist
