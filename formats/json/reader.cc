#include "querist/formats/json/reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/json.h"
#include "querist/formats/json/relations.h"
#include "querist/formats/spelling.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist {
namespace {

Feature feature_at(const JsonNode& node) {
  const std::string name = node.required("name").text();
  Feature feature = Feature::boolean(name);
  switch (node.required("kind").choice({FeatureKind::kBoolean, FeatureKind::kNominal,
                                        FeatureKind::kOrdinal, FeatureKind::kInteger})) {
    case FeatureKind::kBoolean: break;
    case FeatureKind::kNominal: feature = Feature::nominal(name, node["values"].texts()); break;
    case FeatureKind::kOrdinal: feature = Feature::ordinal(name, node["values"].texts()); break;
    case FeatureKind::kInteger:
      feature = Feature::integer(name, node.required("min").integer(),
                                 node.required("max").integer(), node["names"].texts());
  }
  feature.description = node["description"].text();
  return feature;
}

ValueSet allowed_at(const JsonNode& node, const Feature& feature) {
  if (node.value().is_object()) {
    if (!feature.is_ordered()) node.fail("expected a list of values");
    return ValueSet::between(value_at(node.required("min"), feature),
                             value_at(node.required("max"), feature));
  }
  std::vector<Value> values;
  ValueSet ranges;
  for (const JsonNode& item : node.items()) {
    if (item.is_null()) item.fail("expected a value");
    if (item.value().is_object()) {
      ranges = ranges | allowed_at(item, feature);
    } else {
      values.push_back(value_at(item, feature));
    }
  }
  return ranges | ValueSet::of(values);
}

}  // namespace

JsonNode JsonNode::operator[](std::string_view key) const {
  static const boost::json::value null;
  const boost::json::value* found = is_null() ? nullptr : object().if_contains(key);
  return {found != nullptr ? *found : null, path_ + (path_.empty() ? "" : ".") + std::string(key)};
}

JsonNode JsonNode::required(std::string_view key) const {
  JsonNode found = (*this)[key];
  if (found.is_null()) fail(shown(key) + " is missing");
  return found;
}

const boost::json::object& JsonNode::object() const {
  if (!value_->is_object()) fail("expected an object");
  return value_->get_object();
}

std::vector<JsonNode> JsonNode::items() const {
  std::vector<JsonNode> all;
  if (is_null()) return all;
  if (!value_->is_array()) fail("expected a list");
  for (const boost::json::value& item : value_->get_array()) {
    all.push_back({item, fmt::format("{}[{}]", path_, all.size())});
  }
  return all;
}

std::string JsonNode::text() const {
  if (is_null()) return "";
  if (!value_->is_string()) fail("expected a string");
  return {value_->get_string().data(), value_->get_string().size()};
}

std::vector<std::string> JsonNode::texts() const {
  return list([](const JsonNode& item) { return item.text(); });
}

bool JsonNode::truth() const {
  if (!is_null() && !value_->is_bool()) fail("expected true or false");
  return !is_null() && value_->get_bool();
}

std::uint64_t JsonNode::count() const {
  if (value_->is_uint64()) return value_->get_uint64();
  if (integer() < 0) fail("expected a number that is not negative");
  return static_cast<std::uint64_t>(integer());
}

std::int64_t JsonNode::integer() const {
  if (is_null()) return 0;
  boost::json::error_code error;
  const auto whole = value_->to_number<std::int64_t>(error);
  if (error) fail("expected a whole number");
  return whole;
}

double JsonNode::number() const {
  if (is_null()) return 0;
  if (!value_->is_number()) fail("expected a number");
  return value_->to_number<double>();
}

void JsonNode::fail(const std::string& cause) const {
  throw InputError(printable(path_.empty() ? cause : fmt::format("in {}: {}", path_, cause)));
}

void JsonNode::fail_as_none_of(const std::vector<std::string>& names) const {
  fail(shown(text()) + " is not known here" + did_you_mean(text(), names));
}

Schema schema_at(const JsonNode& node) {
  Schema schema = node.list(feature_at);
  if (const auto problem = schema_problem(schema)) node.fail(*problem);
  return schema;
}

Value value_at(const JsonNode& node, const Feature& feature) {
  if (node.is_null()) return kUnknownValue;
  if (feature.kind == FeatureKind::kBoolean) return node.truth() ? 1 : 0;
  if (feature.kind == FeatureKind::kInteger &&
      (feature.values.empty() || !node.value().is_string())) {
    if (feature.number_of(node.integer())) return node.integer();
    node.fail(
        fmt::format("{} is outside {}..{}", node.integer(), feature.first_number(), feature.max));
  }
  const auto found = std::ranges::find(feature.values, node.text());
  if (found == feature.values.end()) node.fail_as_none_of(feature.values);
  return feature.min + (found - feature.values.begin());
}

JsonReader::JsonReader(const Schema& schema) : schema_(schema) {
  for (std::size_t i = 0; i < schema.size(); ++i) places_.emplace(schema[i].name, i);
}

std::size_t JsonReader::place_of(std::string_view name, const JsonNode& node) const {
  if (const auto found = places_.find(name); found != places_.end()) return found->second;
  node.fail(shown(name) + " is not a feature" + did_you_mean(name, feature_names(schema_)));
}

AttributeSet JsonReader::attributes(const JsonNode& node) const {
  AttributeSet set(schema_.size());
  for (const std::string& name : node.texts()) {
    const std::size_t place = place_of(name, node);
    if (schema_[place].kind != FeatureKind::kBoolean) node.fail(shown(name) + " is not Boolean");
    set.insert(place);
  }
  return set;
}

Instance JsonReader::instance(const JsonNode& node) const {
  std::vector<Value> values(schema_.size(), kUnknownValue);
  for (const auto& member : node.object()) {
    const std::size_t place = place_of(member.key(), node);
    values[place] = value_at(node[member.key()], schema_[place]);
  }
  return Instance(std::move(values));
}

Example JsonReader::example(const JsonNode& node) const {
  return {instance(node.required("instance")),
          node.required("label").choice({Label::kPositive, Label::kNegative, Label::kUnknown}),
          node["name"].text(), node["note"].text()};
}

Rule JsonReader::rule(const JsonNode& node) const {
  const AttributeSet premise = attributes(node.required("if"));
  if (node["impossible"].truth()) return Rule::forbidding(premise);
  return {premise, attributes(node.required("then"))};
}

Conjunction JsonReader::conjunction(const JsonNode& node) const {
  if (node.value().is_bool() && !node.truth()) return Conjunction::nothing();
  return normalised({conditions(node)}, schema_);
}

std::vector<Condition> JsonReader::conditions(const JsonNode& node) const {
  std::vector<Condition> read;
  for (const auto& member : node.object()) {
    const std::size_t place = place_of(member.key(), node);
    read.push_back({place, allowed_at(node.required(member.key()), schema_[place])});
  }
  return read;
}

Constraint JsonReader::constraint(const JsonNode& node) const {
  const bool has_relation = !node["relation"].is_null();
  Conjunction never = conjunction(node.required(has_relation ? "when" : "never"));
  if (has_relation) never.relations = breaches_at(node["relation"], *this);
  Constraint read{.never = normalised(std::move(never), schema_),
                  .certain = node["certain"].truth(),
                  .reason = node["reason"].text(),
                  .command = node["command"].text()};
  if (!node["example"].is_null()) read.example = instance(node["example"]);
  using Kind = Outcome::Kind;
  for (const Kind kind : {Kind::kExit, Kind::kSignal, Kind::kTimeout, Kind::kException}) {
    const JsonNode detail = node["outcome"][name_of(kind)];
    if (detail.is_null()) continue;
    const bool is_number = kind == Kind::kExit || kind == Kind::kTimeout;
    read.outcome = {kind, is_number ? fmt::format("{:g}", detail.number()) : detail.text()};
  }
  return read;
}

std::vector<Instance> JsonReader::instances(const JsonNode& node) const {
  return node.list([this](const JsonNode& item) { return instance(item); });
}

std::vector<Example> JsonReader::examples(const JsonNode& node) const {
  return node.list([this](const JsonNode& item) { return example(item); });
}

HornTheory JsonReader::rules(const JsonNode& node) const {
  if (node.value().is_array() && node.value().get_array().size() > limits::kRules) {
    node.fail(fmt::format("past the limit of {} rules", limits::kRules));
  }
  return node.list([this](const JsonNode& item) { return rule(item); });
}

}  // namespace querist
