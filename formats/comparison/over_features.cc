// Moves constraints from a file's own features to features that are known already.

#include <fmt/core.h>

#include <map>
#include <unordered_map>
#include <utility>

#include "querist/formats/constraints_file.h"
#include "querist/formats/file.h"
#include "querist/formats/spelling.h"
#include "querist/formats/text.h"
#include "querist/formats/values.h"
#include "querist/logic/constraints/conversion.h"

namespace querist {
namespace {

std::optional<Value> value_meaning(bool truth, const Feature& feature) {
  if (feature.value_count() != 2) return std::nullopt;
  for (const Value value : {feature.min, feature.max}) {
    if (truth_in(feature.value_name(value)) == truth) return value;
  }
  return std::nullopt;
}

/// How the values of one of a file's features stand for those of a known feature.
class FeatureMatch {
 public:
  FeatureMatch(const Feature& own, std::optional<std::size_t> namesake, const Schema& schema,
               std::string_view source) {
    if (namesake) {
      place_ = *namesake;
      match_values(own, schema[place_], source);
      return;
    }
    const auto meaning =
        own.kind == FeatureKind::kBoolean ? meaning_of(own.name, schema) : std::nullopt;
    if (!meaning) {
      fail_at(
          source, 0,
          shown(own.name) + " is not a feature" + did_you_mean(own.name, feature_names(schema)));
    }
    place_ = meaning->feature;
    meant_ = {{0, ValueSet::all_of(schema[place_]) - meaning->allowed}, {1, meaning->allowed}};
  }

  [[nodiscard]] Condition moved(const ValueSet& allowed) const {
    if (meant_.empty()) return {place_, allowed};
    ValueSet values;
    for (const Interval& interval : allowed.intervals()) {
      for (auto each = meant_.lower_bound(interval.min);
           each != meant_.end() && each->first <= interval.max; ++each) {
        values = values | each->second;
      }
    }
    return {place_, values};
  }

 private:
  void match_values(const Feature& own, const Feature& known, std::string_view source) {
    const auto fail = [&](Value value) {
      fail_at(source, 0,
              fmt::format("{} can be {}, which this file does not know; add the value to the file",
                          shown(known.name), shown(known.value_name(value))));
    };
    if (own.kind == known.kind && own.values == known.values) {
      if (!own.has(known.min)) fail(known.min);
      if (!own.has(known.max)) fail(known.max);
      return;
    }
    const ValueNames names(own);
    for (Value value = known.min; value <= known.max; ++value) {
      std::optional<Value> found = names.find(known.value_name(value));
      if (!found && known.kind == FeatureKind::kBoolean) found = value_meaning(value == 1, own);
      if (!found) fail(value);
      ValueSet& values = meant_[found.value_or(0)];
      values = values | ValueSet::between(value, value);
    }
  }

  std::size_t place_ = 0;
  std::map<Value, ValueSet> meant_;  // Empty where values keep their numbers.
};

}  // namespace

ConstraintsFile over_features(ConstraintsFile file, const Schema& schema, std::string_view source) {
  if (file.schema == schema) return file;
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < schema.size(); ++i) places.emplace(schema[i].name, i);
  std::vector<std::optional<FeatureMatch>> matches(file.schema.size());
  for (Constraint& constraint : file.constraints) {
    for (Condition& condition : constraint.never.conditions) {
      std::optional<FeatureMatch>& match = matches[condition.feature];
      if (!match) {
        const Feature& own = file.schema[condition.feature];
        const auto found = places.find(own.name);
        match.emplace(own, found == places.end() ? std::nullopt : std::optional(found->second),
                      schema, source);
      }
      condition = match->moved(condition.allowed);
    }
    constraint.never = normalised(constraint.never, schema);
    constraint.example.reset();
  }
  return {schema, merged(std::move(file.constraints), schema), std::move(file.notes)};
}

}  // namespace querist
