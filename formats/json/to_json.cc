#include <fmt/core.h>

#include <boost/json/value.hpp>

#include "querist/formats/forms/result_form.h"
#include "querist/formats/json.h"
#include "querist/formats/json/keys.h"
#include "querist/formats/json/lists.h"
#include "querist/formats/json/relations.h"
#include "querist/formats/result_file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

using JsonArray = boost::json::array;
using JsonObject = boost::json::object;

JsonArray list_of(const std::vector<std::string>& texts) {
  JsonArray list;
  for (const std::string& text : texts) list.emplace_back(text);
  return list;
}

void add_unless_empty(JsonObject& json, std::string_view key, const std::string& text) {
  if (!text.empty()) json[key] = text;
}

boost::json::value allowed_json(const ValueSet& allowed, const Feature& feature) {
  JsonArray list;
  if (!feature.is_ordered()) {
    for (const auto& [min, max] : allowed.intervals()) {
      for (Value value = min; value <= max; ++value) list.push_back(to_json(value, feature));
    }
    return list;
  }
  for (const auto& [min, max] : stretches_of(allowed, feature)) {
    if (feature.kind == FeatureKind::kInteger && !feature.number_of(min)) {
      list.push_back(to_json(min, feature));
      continue;
    }
    JsonObject range;
    range["min"] = to_json(min, feature);
    range["max"] = to_json(max, feature);
    list.emplace_back(std::move(range));
  }
  if (list.size() == 1 && list.front().is_object()) return list.front();
  return list;
}

JsonObject effort_json(const Effort& effort) {
  JsonObject json;
  json["learner_seconds"] = effort.learner_seconds;
  json["oracle_seconds"] = effort.oracle_seconds;
  json["longest_wait_seconds"] = effort.longest_wait_seconds;
  json["rules_sent"] = effort.rules_sent;
  json["largest_hypothesis"] = effort.largest_hypothesis;
  return json;
}

int format_version_of(const Result& result) {
  return form_of(result) == Form::kConstraints &&
                 has_relations(learned_constraints(result).constraints)
             ? kJsonFormatWithRelations
             : kJsonFormatVersion;
}

JsonObject without_long_lists(const Result& result) {
  const Schema& schema = result.schema;
  JsonObject json;
  json["format_version"] = format_version_of(result);
  json["learner"] = result.learner;
  json["form"] = name_of(form_of(result));
  json["status"] = name_of(result.status);
  json["guarantee"] = to_json(result.guarantee);
  add_unless_empty(json, "concept_name", result.concept_name);
  json["features"] = to_json(AttributeSet::full(schema.size()), schema);
  json["schema"] = to_json(schema);
  json["declared"] = to_json(declared_features(result));
  results::result_form(form_of(result)).write_json(result, json);
  json["constraints"].emplace_array();
  json["conflict"] = json_list(result.conflict, schema);
  json["conflict_rules"] = to_json(result.conflict_rules, schema);
  json["unanswered"] = json_list(result.unanswered, schema);
  json["notes"] = list_of(result.notes);
  json["queries"] = to_json(result.queries);
  json["effort"] = effort_json(result.effort);
  json["seed"] = result.seed;
  add_unless_empty(json, "store", result.store);
  add_unless_empty(json, "resume", result.resume);
  if (result.nothing_worked) json["nothing_worked"] = true;
  if (result.is_in_sentences) json["in_sentences"] = true;
  return json;
}

std::vector<LongList> long_lists_of(const Result& result) {
  std::vector<LongList> lists = results::result_form(form_of(result)).long_lists(result);
  lists.push_back(long_list("constraints", constraints_of(result), declared_features(result)));
  return lists;
}

}  // namespace

boost::json::value to_json(const Schema& schema) {
  JsonArray list;
  for (const Feature& feature : schema) {
    JsonObject& json = list.emplace_back(JsonObject()).as_object();
    json["name"] = feature.name;
    json["kind"] = name_of(feature.kind);
    if (feature.kind == FeatureKind::kInteger) {
      json["min"] = feature.first_number();
      json["max"] = feature.max;
      if (!feature.values.empty()) json["names"] = list_of(feature.values);
    } else if (feature.kind != FeatureKind::kBoolean) {
      json["values"] = list_of(feature.values);
    }
    add_unless_empty(json, "description", feature.description);
  }
  return list;
}

boost::json::value to_json(Value value, const Feature& feature) {
  if (value == kUnknownValue) return nullptr;
  if (feature.kind == FeatureKind::kBoolean) return value != 0;
  if (feature.kind == FeatureKind::kInteger && value >= feature.first_number()) return value;
  return boost::json::string(feature.value_name(value));
}

boost::json::value to_json(const AttributeSet& attributes, const Schema& schema) {
  JsonArray names;
  names.reserve(attributes.count());
  for (const std::size_t i : attributes) names.emplace_back(schema[i].name);
  return names;
}

boost::json::value to_json(const Instance& instance, const Schema& schema) {
  JsonObject json(schema.size());
  for (std::size_t i = 0; i < schema.size(); ++i) {
    json[schema[i].name] = to_json(instance[i], schema[i]);
  }
  return json;
}

boost::json::value to_json(const Example& example, const Schema& schema) {
  JsonObject json;
  add_unless_empty(json, "name", example.name);
  json["label"] = name_of(example.label);
  json["instance"] = to_json(example.instance, schema);
  add_unless_empty(json, "note", example.note);
  return json;
}

boost::json::value to_json(const Rule& rule, const Schema& schema) {
  JsonObject json(6);  // With room for what a result adds.
  json["if"] = to_json(rule.premise, schema);
  json["then"] = to_json(rule.conclusion, schema);
  json["impossible"] = rule.impossible;
  return json;
}

boost::json::value to_json(const HornTheory& rules, const Schema& schema) {
  return json_list(rules, schema);
}

boost::json::value to_json(const Conjunction& conjunction, const Schema& schema) {
  if (conjunction.empty) return false;
  if (!conjunction.relations.empty()) return forbidden_json(conjunction, schema);
  JsonObject json(conjunction.conditions.size());
  for (const auto& [place, allowed] : conjunction.conditions) {
    json[schema[place].name] = allowed_json(allowed, schema[place]);
  }
  return json;
}

boost::json::value to_json(const Outcome& outcome) {
  boost::json::value detail(outcome.detail);
  if (const auto code = outcome.exit_code()) detail = *code;
  if (outcome.kind == Outcome::Kind::kTimeout)
    detail = number_in<double>(outcome.detail).value_or(0);
  return JsonObject{{name_of(outcome.kind), std::move(detail)}};
}

boost::json::value to_json(const Constraint& constraint, const Schema& schema) {
  JsonObject json = forbidden_json(constraint.never, schema);
  json["certain"] = constraint.certain;
  json["reason"] = constraint.reason;
  if (constraint.example) json["example"] = to_json(*constraint.example, schema);
  add_unless_empty(json, "command", constraint.command);
  if (constraint.outcome != Outcome()) json["outcome"] = to_json(constraint.outcome);
  return json;
}

boost::json::value to_json(const std::vector<Constraint>& constraints, const Schema& schema) {
  return json_list(constraints, schema);
}

boost::json::value to_json(const Answer& answer, const Schema& schema) {
  return to_json(answer, schema, schema);
}

boost::json::value to_json(const Answer& answer, const Schema& schema, const Schema& declared) {
  JsonObject json;
  json["id"] = answer.id;
  json["kind"] = name_of(answer.kind);
  if (answer.kind != QuestionKind::kMembership) json["verdict"] = name_of(answer.verdict);
  if (answer.rule) json["rule"] = to_json(*answer.rule, schema);
  if (answer.example) json["example"] = to_json(*answer.example, schema);
  if (answer.kind == QuestionKind::kEquivalence) {
    json["digest"] = fmt::format("{:016x}{:016x}", answer.digest[0], answer.digest[1]);
    json["hypothesis_size"] = answer.hypothesis_size;
  }
  if (answer.hypothesis) {
    std::visit(ByForm{[&](const Constraints& all) {
                        json["constraints"] = json_list(all.forbidden, schema);
                      },
                      [&](const auto& form) { json["hypothesis"] = to_json(form, schema); }},
               *answer.hypothesis);
  }
  if (answer.timed_out) json["timed_out"] = true;
  if (answer.outcome != Outcome()) json["outcome"] = to_json(answer.outcome);
  if (answer.combination) json["combination"] = to_json(*answer.combination, declared);
  if (answer.put_as != PutAs::kSome) json["put_as"] = name_of(answer.put_as);
  json["source"] = answer.source;
  if (!answer.giver.empty()) json["giver"] = answer.giver;
  json["time_ms"] = answer.time_ms;
  json["retracted"] = answer.is_retracted;
  return json;
}

boost::json::value to_json(const Guarantee& guarantee) {
  JsonObject json;
  json["kind"] = name_of(guarantee.kind);
  json["assumes"] = list_of(guarantee.assumes);
  add_unless_empty(json, "statement", guarantee.statement);
  if (guarantee.pac) {
    JsonObject& pac = json["pac"].emplace_object();
    pac["epsilon"] = guarantee.pac->epsilon;
    pac["delta"] = guarantee.pac->delta;
    pac["distribution"] = guarantee.pac->distribution;
  }
  if (guarantee.strength) json["strength"] = *guarantee.strength;
  return json;
}

boost::json::value to_json(const QueryCounts& queries) {
  JsonObject json;
  for (const auto& [key, count] : kQueryKeys) json[key] = queries.*count;
  return json;
}

boost::json::value to_json(const Result& result) {
  JsonObject json = without_long_lists(result);
  for (const LongList& list : long_lists_of(result)) {
    JsonArray& items = json[list.key].as_array();
    for (std::size_t i = 0; i < list.size; ++i) {
      std::string text;
      list.append(text, i);
      items.push_back(parse_json(text, "a result"));
    }
  }
  return json;
}

boost::json::value snapshot_json(const Result& result, std::uint64_t questions) {
  const Form form = form_of(result);
  JsonObject json;
  json["format_version"] = format_version_of(result);
  json["questions"] = questions;
  json["form"] = name_of(form);
  json[name_of(form)] = results::result_form(form).hypothesis_json(result);
  json["constraints"] = to_json(constraints_of(result), declared_features(result));
  return json;
}

std::string result_json(const Result& result) {
  return json_text(without_long_lists(result), long_lists_of(result));
}

}  // namespace querist
