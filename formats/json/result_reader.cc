#include <fmt/format.h>

#include "querist/formats/forms/result_form.h"
#include "querist/formats/json.h"
#include "querist/formats/json/keys.h"
#include "querist/formats/json/reader.h"
#include "querist/formats/result_file.h"
#include "querist/logic/error.h"
#include "querist/logic/scaling.h"
#include "querist/system/file.h"

namespace querist {
namespace {

Guarantee guarantee_at(const JsonNode& node) {
  Guarantee guarantee{.assumes = node["assumes"].texts(), .statement = node["statement"].text()};
  if (node.is_null()) return guarantee;
  guarantee.kind = node.required("kind").choice(
      {GuaranteeKind::kProved, GuaranteeKind::kTested, GuaranteeKind::kNone});
  if (const JsonNode pac = node["pac"]; !pac.is_null()) {
    guarantee.pac = {pac["epsilon"].number(), pac["delta"].number(), pac["distribution"].text()};
  }
  if (!node["strength"].is_null()) guarantee.strength = node["strength"].count();
  return guarantee;
}

/// Version 0.1 did not write "form", but each form has a key of its name.
Form form_at(const JsonNode& root) {
  const bool is_stated = !root["form"].is_null();
  std::vector<std::string> names;
  for (const Form form : kForms) {
    const std::string& name = names.emplace_back(name_of(form));
    if (is_stated && root["form"].text() != name) continue;
    if (root.object().contains(name)) return form;
    if (is_stated) root.fail(fmt::format("this result has no \"{}\"", name));
  }
  if (is_stated) root["form"].fail_as_none_of(names);
  root.fail(fmt::format("this result has neither \"{}\"", fmt::join(names, "\" nor \"")));
}

Schema declared_at(const JsonNode& node, const Schema& schema, Form form) {
  if (node.is_null()) return {};
  Schema declared = schema_at(node);
  const auto difference = schema_difference(declared, "this list", schema, "the schema");
  if (!difference) return {};
  if (form != Form::kRules) node.fail(*difference);
  try {
    Scaling::named(declared, schema);
  } catch (const InputError& error) {
    node.fail(error.what());
  }
  return declared;
}

Result result_at(const JsonNode& root) {
  if (!root.value().is_object() || root["format_version"].is_null()) {
    root.fail("this is not a result of Querist: it has no \"format_version\"");
  }
  if (const auto version = root["format_version"].integer();
      version < kJsonFormatVersion || version > kJsonFormatWithRelations) {
    root.fail(fmt::format("this result has format {}, and this Querist reads up to {}; update it",
                          version, kJsonFormatWithRelations));
  }
  Result result;
  result.learner = root["learner"].text();
  result.status = root.required("status").choice({Status::kExact, Status::kApproximate,
                                                  Status::kEnvelope, Status::kUndetermined,
                                                  Status::kStopped, Status::kInconsistent});
  result.guarantee = guarantee_at(root["guarantee"]);
  result.schema = schema_at(root.required("schema"));
  result.concept_name = root["concept_name"].text();
  const JsonReader reader(result.schema);
  const Form form = form_at(root);
  result.declared = declared_at(root["declared"], result.schema, form);
  results::result_form(form).read_json(root, reader, result);
  result.conflict = reader.examples(root["conflict"]);
  result.conflict_rules = reader.rules(root["conflict_rules"]);
  result.unanswered = reader.instances(root["unanswered"]);
  result.notes = root["notes"].texts();
  for (const auto& [key, count] : kQueryKeys) result.queries.*count = root["queries"][key].count();
  const JsonNode effort = root["effort"];
  result.effort = {effort["learner_seconds"].number(), effort["oracle_seconds"].number(),
                   effort["longest_wait_seconds"].number(), effort["rules_sent"].count(),
                   effort["largest_hypothesis"].count()};
  result.seed = root["seed"].count();
  result.store = root["store"].text();
  result.resume = root["resume"].text();
  result.nothing_worked = root["nothing_worked"].truth();
  result.is_in_sentences = root["in_sentences"].truth();
  return result;
}

}  // namespace

Result read_result(const std::string& path) { return parse_result(read_text(path), path); }

Result parse_result(std::string_view text, const std::string& source) {
  const boost::json::value json = parse_json(text, source);
  try {
    return result_at(JsonNode(json));
  } catch (const InputError& error) {
    fail_at(source, 0, error.what());
  }
}

}  // namespace querist
