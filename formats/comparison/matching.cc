#include "querist/formats/comparison/matching.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/spelling.h"
#include "querist/formats/values.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/error.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

/// The feature with the values that both have.
Feature shared_feature(const Feature& a, const Feature& b) {
  if (a.kind == b.kind && a.kind == FeatureKind::kBoolean) return a;
  if (a.kind == b.kind && a.kind == FeatureKind::kInteger) {
    std::vector<std::string> names = a.values;
    std::erase_if(names, [&](const auto& name) { return std::ranges::count(b.values, name) == 0; });
    const Value min = std::max(a.first_number(), b.first_number());
    const Value max = std::min(a.max, b.max);
    return min <= max ? Feature::integer(a.name, min, max, names) : Feature::nominal(a.name, names);
  }
  // Named values can be looked up in a feature of any kind.
  const bool lists_a = b.kind == FeatureKind::kInteger ||
                       (a.kind != FeatureKind::kInteger && a.kind != FeatureKind::kBoolean);
  const Feature& listed = lists_a ? a : b;
  const ValueNames others(lists_a ? b : a);
  std::vector<std::string> values;
  for (Value value = listed.min; value <= listed.max; ++value) {
    if (others.find(listed.value_name(value))) values.push_back(listed.value_name(value));
  }
  return listed.is_ordered() ? Feature::ordinal(a.name, values) : Feature::nominal(a.name, values);
}

void note_features(Comparison& comparison, const std::vector<std::string>& names,
                   const std::string& what) {
  constexpr std::size_t kListed = 6;
  if (!names.empty()) comparison.notes.push_back(what + ": " + first_few(names, kListed) + ".");
}

bool is_scaled_in(const Schema& attributes, const Feature& feature) {
  if (feature.kind == FeatureKind::kBoolean) return false;
  const Schema alone = {feature};
  return std::ranges::any_of(
      attributes, [&](const Feature& each) { return meaning_of(each.name, alone).has_value(); });
}

/// Without the Booleans such as `Sky=Sunny` that stand for values of a feature of `others`.
Schema without_scaled(Schema schema, const Schema& others) {
  if (is_boolean(others)) return schema;
  std::erase_if(schema, [&](const Feature& feature) {
    return feature.kind == FeatureKind::kBoolean && !find_feature(others, feature.name) &&
           meaning_of(feature.name, others);
  });
  return schema;
}

}  // namespace

Comparison joint_features(const Schema& of_first, const std::string& first, const Schema& of_second,
                          const std::string& second) {
  if (of_first == of_second) return {of_first};
  const Schema a = without_scaled(of_first, of_second);
  const Schema b = without_scaled(of_second, of_first);
  Comparison comparison{a};
  std::vector<std::string> only_first;
  std::vector<std::string> only_second;
  std::vector<std::string> narrowed;
  for (Feature& feature : comparison.schema) {
    const std::optional<std::size_t> place = find_feature(b, feature.name);
    if (!place) {
      if (!is_scaled_in(of_second, feature)) only_first.push_back(feature.name);
      continue;
    }
    const std::uint64_t most_values = std::max(feature.value_count(), b[*place].value_count());
    feature = shared_feature(feature, b[*place]);
    if (feature.min > feature.max) {
      throw InputError(printable(fmt::format("{} has no value in {} that it has in {}",
                                             shown(feature.name), first, second)));
    }
    if (feature.value_count() < most_values) narrowed.push_back(feature.name);
  }
  for (const Feature& feature : b) {
    if (find_feature(a, feature.name)) continue;
    comparison.schema.push_back(feature);
    if (!is_scaled_in(of_first, feature)) only_second.push_back(feature.name);
  }
  note_features(comparison, only_first, "Only in " + first);
  note_features(comparison, only_second, "Only in " + second);
  note_features(comparison, narrowed, "Compared just on the values that both files know");
  return comparison;
}

HornTheory renumbered(const HornTheory& rules, const Schema& from, const Schema& to,
                      std::string_view source) {
  std::vector<std::optional<std::size_t>> places;
  for (const Feature& feature : from) places.push_back(find_feature(to, feature.name));
  const auto moved = [&](const AttributeSet& attributes) {
    AttributeSet set(to.size());
    for (const std::size_t i : attributes) {
      const std::string& name = from[i].name;
      if (!places[i] || to[*places[i]].kind != FeatureKind::kBoolean) {
        fail_at(source, 0,
                shown(name) + " is not a Boolean feature" +
                    (places[i] ? "" : did_you_mean(name, feature_names(to))));
      }
      set.insert(*places[i]);
    }
    return set;
  };
  HornTheory theory;
  for (const Rule& rule : rules) {
    theory.push_back({moved(rule.premise), moved(rule.conclusion), rule.impossible});
  }
  return theory;
}

}  // namespace querist
