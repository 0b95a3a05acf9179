// A JSON Schema (draft 2020-12) for instances as Querist writes them in JSON.

#include <boost/json.hpp>

#include "querist/formats/exchange/writers.h"
#include "querist/formats/json.h"
#include "querist/formats/text.h"
#include "querist/logic/constraints/spelling_out.h"
#include "querist/logic/constraints/wording.h"

namespace querist::exchange {
namespace {

boost::json::object schema_for_values(const ValueSet& values, const Feature& feature) {
  boost::json::array list;
  if (feature.kind != FeatureKind::kInteger) {
    for (const Value value : values.values()) list.push_back(to_json(value, feature));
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
  for (const Feature& feature : file.schema) {
    boost::json::object property;
    if (feature.kind != FeatureKind::kBoolean) {
      property = schema_for_values(ValueSet::all_of(feature), feature);
    }
    if (feature.kind != FeatureKind::kInteger || feature.values.empty()) {
      property["type"] = feature.values.empty() ? name_of(feature.kind) : "string";
    }
    if (!feature.description.empty()) property["description"] = feature.description;
    properties[feature.name] = std::move(property);
    required.emplace_back(feature.name);
  }
  boost::json::array rules;
  for (const Constraint& constraint :
       without_relations(file.constraints, file.schema, "JSON Schema has no arithmetic")) {
    if (constraint.never.empty) continue;
    boost::json::object conditions;
    for (const auto& [feature, values] : constraint.never.conditions) {
      conditions[file.schema[feature].name] = schema_for_values(values, file.schema[feature]);
    }
    boost::json::object rule;
    rule["title"] = phrase_of(constraint.never, file.schema);
    if (!constraint.reason.empty()) rule["description"] = constraint.reason;
    rule["not"].emplace_object()["properties"] = std::move(conditions);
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
