// Hands the rules and the answered cases to assets/try_box.js. Numbers go as strings, since a
// browser's JSON would round those past 2^53.

#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>
#include <map>

#include "querist/assets/try_box_js.h"
#include "querist/formats/constraints_file.h"
#include "querist/formats/report/sections.h"
#include "querist/logic/constraints/relation_text.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/form.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist {
namespace {

boost::json::value box_number(Value number) { return boost::json::value(std::to_string(number)); }

boost::json::object box_side(const Expression& side) {
  boost::json::object json;
  if (side.is_operation()) {
    json["operator"] = symbol_of(side.kind());
    json["left"] = box_side(side.left());
    json["right"] = box_side(side.right());
  } else if (!side.is_feature()) {
    json["constant"] = box_number(side.constant());
  } else {
    json["feature"] = side.feature();
    const ValueNumbers& numbers = side.numbers();
    if (numbers.is_identity()) return json;
    boost::json::array& listed = json["numbers"].emplace_array();
    for (Value value = 0; value <= numbers.values().max; ++value) {
      const std::optional<Value> number = numbers.at(value);
      listed.push_back(number ? box_number(*number) : boost::json::value());
    }
  }
  return json;
}

boost::json::object box_rule(const Constraint& constraint, const Schema& schema) {
  boost::json::object json;
  json["text"] = phrase_of(constraint.never, schema);
  json["reason"] = constraint.reason;
  json["certain"] = constraint.certain;
  boost::json::array conditions;
  for (const auto& [feature, values] : constraint.never.conditions) {
    boost::json::array ranges;
    for (const auto& [min, max] : values.intervals())
      ranges.push_back(boost::json::array{box_number(min), box_number(max)});
    conditions.push_back(boost::json::object{{"feature", feature}, {"ranges", std::move(ranges)}});
  }
  json["conditions"] = std::move(conditions);
  boost::json::array& relations = json["relations"].emplace_array();
  for (const auto& [left, sign, right] : constraint.never.relations) {
    relations.push_back(boost::json::object{
        {"left", box_side(left)}, {"sign", symbol_of(sign)}, {"right", box_side(right)}});
  }
  return json;
}

/// Each with the number of the claim that it belongs to, if it is found there.
boost::json::array box_rules(const ConstraintsFile& file, const std::vector<Claim>& claims) {
  std::map<Conjunction, std::size_t> numbers;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    for (const Conjunction& never : claims[i].forbids.forbidden) numbers.emplace(never, i + 1);
  }
  boost::json::array rules;
  for (const Constraint& constraint : file.constraints) {
    if (constraint.never.empty) continue;
    boost::json::object rule = box_rule(constraint, file.schema);
    if (const auto found = numbers.find(constraint.never); found != numbers.end())
      rule["number"] = found->second;
    rules.push_back(std::move(rule));
  }
  return rules;
}

boost::json::array box_features(const Schema& schema) {
  boost::json::array features;
  for (const Feature& feature : schema) {
    features.push_back(boost::json::object{
        {"name", feature.name},
        {"description", feature.description},
        {"kind", name_of(feature.kind)},
        {"names", boost::json::array(feature.values.begin(), feature.values.end())},
        {"min", box_number(feature.min)},
        {"max", box_number(feature.max)}});
  }
  return features;
}

std::string box_key(const Instance& instance) {
  std::vector<std::string> values;
  for (const Value value : instance.values()) values.push_back(std::to_string(value));
  return joined(values, " ");
}

/// The plainest case that was accepted, or failing that each feature's first value.
Instance first_case(const ReportedRun& run, const Schema& schema) {
  std::optional<Instance> plainest;
  for (const Observation& each : run.observations) {
    const Instance& instance = each.example.instance;
    if (run.has_declared_values() && each.example.label == Label::kPositive &&
        instance.is_complete() &&
        (!plainest || instance.true_attributes().count() < plainest->true_attributes().count())) {
      plainest = instance;
    }
  }
  std::vector<Value> firsts;
  for (const Feature& feature : schema) firsts.push_back(feature.min);
  return plainest.value_or(Instance(firsts));
}

bool fits_in_box(const ConstraintsFile& file) {
  constexpr std::size_t kMostParts = 20'000;
  std::size_t parts = file.constraints.size();
  for (const Feature& feature : file.schema) parts += 10 + feature.values.size();
  return parts <= kMostParts;
}

}  // namespace

void add_try_box(ReportPage& page, const ReportedRun& run, const std::vector<Claim>& claims) {
  const auto* of_concept = findings_if<ConceptFindings>(run.result);
  if (run.result.status == Status::kInconsistent ||
      (of_concept != nullptr &&
       (of_concept->language == Language::kUnbiased || !of_concept->specific))) {
    return;
  }
  const ConstraintsFile file = as_constraints_file(run.result);
  page.section("Try a case");
  if (!fits_in_box(file))
    return page.paragraph("These rules are too many for this page; `querist check` judges a case.");
  boost::json::object answered;
  for (const Observation& each : run.observations) {
    if (!run.has_declared_values() || each.answer == 0 ||
        static_cast<std::size_t>(each.answer) > kMostTranscribed)
      continue;
    answered[box_key(each.example.instance)] = boost::json::object{
        {"answer", each.answer}, {"valid", each.example.label == Label::kPositive}};
  }
  const boost::json::object data{{"features", box_features(file.schema)},
                                 {"rules", box_rules(file, claims)},
                                 {"exact", run.result.status == Status::kExact},
                                 {"start", box_key(first_case(run, file.schema))},
                                 {"answered", std::move(answered)}};
  page.markup({fmt::format(
      R"(<form id="try" data-rules="{}"><noscript>This box needs JavaScript; <code>querist check</code> )"
      R"(gives the same verdict.</noscript></form>)"
      "\n<script type=\"module\">\n{}</script>",
      html_escaped(boost::json::serialize(data)), assets::try_box_js)});
}

}  // namespace querist
