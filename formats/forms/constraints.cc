// Constraints in files and for people. Every result has the key "constraints", and every form goes
// into the files that are written from constraints, so little is particular to this one.

#include "querist/formats/forms/result_form.h"
#include "querist/formats/json/lists.h"
#include "querist/formats/results/constraint_sections.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"

namespace querist::results {
namespace of_constraints {
namespace {

void write_json(const Result& result, boost::json::object& json) {
  json["never_worked"] =
      to_json(Conjunction{learned_constraints(result).never_worked}, result.schema);
  if (learned_constraints(result).order_matters.empty()) return;
  boost::json::array& pairs = json["order_matters"].emplace_array();
  for (const auto& [first, second] : learned_constraints(result).order_matters) {
    pairs.push_back(boost::json::array{result.schema[first].name, result.schema[second].name});
  }
}

void read_json(const JsonNode& root, const JsonReader& reader, Result& result) {
  LearnedConstraints& found = result.findings.emplace<LearnedConstraints>();
  found.constraints =
      root["constraints"].list([&](const JsonNode& item) { return reader.constraint(item); });
  if (!root["never_worked"].is_null()) found.never_worked = reader.conditions(root["never_worked"]);
  for (const auto& names :
       root["order_matters"].list([](const JsonNode& pair) { return pair.texts(); })) {
    const auto first = names.size() == 2 ? find_feature(result.schema, names[0]) : std::nullopt;
    const auto second = first ? find_feature(result.schema, names[1]) : std::nullopt;
    if (!second) root["order_matters"].fail("expected pairs of features");
    found.order_matters.emplace_back(*first, *second);
  }
}

boost::json::value hypothesis_json(const Result& result) {
  return to_json(learned_constraints(result).constraints, result.schema);
}

std::string what_was_found(const Result& result) {
  return counted(learned_constraints(result).constraints.size(), "constraint");
}

std::string as_csv(const Result& result) {
  std::string text = csv_row({"never", "certain", "reason"});
  for (const Constraint& each : learned_constraints(result).constraints) {
    text += csv_row(
        {combination_text(each.never, result.schema), each.certain ? "yes" : "no", each.reason});
  }
  return text;
}

}  // namespace
}  // namespace of_constraints

const ResultForm& constraints_form() {
  static const ResultForm form{.noun = "constraints",
                               .write_json = of_constraints::write_json,
                               .read_json = of_constraints::read_json,
                               .hypothesis_json = of_constraints::hypothesis_json,
                               .what_was_found = of_constraints::what_was_found,
                               .add_sections = add_constraint_sections,
                               .files = {{".csv", of_constraints::as_csv}}};
  return form;
}

}  // namespace querist::results
