// A JSON Schema (draft 2020-12) for instances as Querist writes them in JSON.

#include <algorithm>
#include <boost/json.hpp>

#include "querist/formats/exchange/writers.h"
#include "querist/formats/json.h"
#include "querist/logic/constraints/spelling_out.h"
#include "querist/logic/constraints/wording.h"
#include "querist/system/text.h"

namespace querist::exchange {
namespace {

/// Querist writes a listed or a real value as a string, and anybody else as the number that it is.
std::optional<boost::json::value> number_spelt(Value value, const Feature& feature) {
  boost::json::error_code error;
  boost::json::value number = boost::json::parse(feature.value_name(value), error);
  if (error || !number.is_number()) return std::nullopt;
  // Versions such as 3.1 and 3.10 are one number.
  const auto is_twin = [&](const std::string& name) {
    return name != feature.value_name(value) &&
           number_in<double>(name) == number.to_number<double>();
  };
  constexpr std::size_t kMostVersions = 1000;
  if (feature.values.size() <= kMostVersions && std::ranges::any_of(feature.values, is_twin))
    return std::nullopt;
  return number;
}

/// A name beside a range is taken for what leaves the setting out.
std::optional<Value> value_when_absent(std::size_t place, const ConstraintsFile& file) {
  if (const auto known = file.when_absent.find(place); known != file.when_absent.end())
    return known->second;
  const Feature& feature = file.schema[place];
  if (feature.kind == FeatureKind::kInteger && feature.values.size() == 1) return feature.min;
  return std::nullopt;
}

boost::json::object schema_for_values(const ValueSet& values, const Feature& feature) {
  boost::json::array list;
  if (feature.kind != FeatureKind::kInteger) {
    for (const Value value : values.values()) {
      list.push_back(to_json(value, feature));
      if (const auto number = number_spelt(value, feature)) list.push_back(*number);
    }
    return {{"enum", std::move(list)}};
  }
  for (const auto& [min, max] : stretches_of(values, feature)) {
    boost::json::object way{{"minimum", min}, {"maximum", max}};
    if (!feature.values.empty()) way["type"] = "integer";  // A name is within any bounds.
    if (!feature.number_of(min)) way = {{"const", feature.value_name(min)}};
    list.push_back(std::move(way));
  }
  if (list.size() == 1) return list.front().as_object();
  return {{"anyOf", std::move(list)}};
}

}  // namespace

std::string json_schema_of(const ConstraintsFile& file) {
  boost::json::object properties;
  boost::json::array required;
  for (std::size_t place = 0; place < file.schema.size(); ++place) {
    const Feature& feature = file.schema[place];
    boost::json::object property;
    if (feature.kind != FeatureKind::kBoolean) {
      property = schema_for_values(ValueSet::all_of(feature), feature);
    }
    if (feature.values.empty()) property["type"] = name_of(feature.kind);
    if (!feature.description.empty()) property["description"] = feature.description;
    properties[feature.name] = std::move(property);
    if (!value_when_absent(place, file)) required.emplace_back(feature.name);
  }
  boost::json::array rules;
  for (const Constraint& constraint :
       without_relations(file.constraints, file.schema, "JSON Schema has no arithmetic")) {
    if (constraint.never.empty) continue;
    boost::json::object conditions;
    boost::json::array present;
    for (const auto& [feature, values] : constraint.never.conditions) {
      conditions[file.schema[feature].name] = schema_for_values(values, file.schema[feature]);
      const std::optional<Value> absent = value_when_absent(feature, file);
      if (absent && !values.contains(*absent)) present.emplace_back(file.schema[feature].name);
    }
    boost::json::object rule;
    rule["title"] = phrase_of(constraint.never, file.schema);
    if (!constraint.reason.empty()) rule["description"] = constraint.reason;
    rule["not"].emplace_object()["properties"] = std::move(conditions);
    if (!present.empty()) rule["not"].as_object()["required"] = std::move(present);
    rules.push_back(std::move(rule));
  }
  boost::json::object json;
  json["$schema"] = "https://json-schema.org/draft/2020-12/schema";
  if (!file.notes.empty()) json["description"] = joined(file.notes, " ");
  json["type"] = "object";
  json["properties"] = std::move(properties);
  json["required"] = std::move(required);
  json["additionalProperties"] = false;
  if (!rules.empty()) json["allOf"] = std::move(rules);
  return json_text(json);
}

}  // namespace querist::exchange
