#include <fmt/core.h>

#include "querist/formats/file.h"
#include "querist/formats/json.h"
#include "querist/formats/json/keys.h"
#include "querist/formats/json/reader.h"
#include "querist/formats/result_file.h"
#include "querist/logic/error.h"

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
  return guarantee;
}

RuleFindings rule_findings_at(const JsonNode& root, const JsonReader& reader, bool is_exact) {
  RuleFindings found{.truncated = root["rules_truncated"].truth(),
                     .certain_rules = reader.rules(root["certain_rules"]),
                     .open_rules = reader.rules(root["open_rules"]),
                     .given_rules = reader.rules(root["given_rules"])};
  HornTheory rules = reader.rules(root["rules"]);
  for (const JsonNode& item : root["rules"].items()) {
    LearnedRule learned{.rule = std::move(rules[found.rules.size()]),
                        .certain = item["certain"].is_null() ? is_exact : item["certain"].truth(),
                        .note = item["note"].text()};
    if (!item["support"].is_null()) learned.support = item["support"].count();
    found.rules.push_back(std::move(learned));
  }
  found.witnesses = root["witnesses"].list([&](const JsonNode& item) {
    return Witness{reader.examples(item["positives"]), reader.example(item.required("negative"))};
  });
  return found;
}

ConceptFindings concept_findings_at(const JsonNode& root, const JsonReader& reader) {
  ConceptFindings found;
  if (!root["language"].is_null()) {
    found.language = root["language"].choice(
        {Language::kConjunctions, Language::kInternalDisjunction, Language::kUnbiased});
  }
  if (!root["concept"].is_null()) found.specific = reader.conjunction(root["concept"]);
  found.general = root["general"].list([&](const auto& item) { return reader.conjunction(item); });
  found.general_truncated = root["general_truncated"].truth();
  found.version_space_size = root["version_space_size"].text();
  found.size_is_estimate = root["size_is_estimate"].truth();
  found.negatives = reader.instances(root["negatives"]);
  found.positives = reader.instances(root["positives"]);
  found.tolerance = root["tolerance"].count();
  if (!root["next_question"].is_null()) {
    found.next_question = reader.instance(root["next_question"]);
  }
  found.compromises = root["compromises"].list([&](const JsonNode& item) {
    return Compromise{item["role"].text(), reader.conjunction(item.required("concept")),
                      item["missed_positives"].count(), item["covered_negatives"].count()};
  });
  return found;
}

Result result_at(const JsonNode& root) {
  if (!root.value().is_object() || root["format_version"].is_null()) {
    root.fail("this is not a result of Querist: it has no \"format_version\"");
  }
  if (const auto version = root["format_version"].integer(); version != kJsonFormatVersion) {
    root.fail(fmt::format("this result has format {}, and this Querist reads format {}; update it",
                          version, kJsonFormatVersion));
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
  if (root.object().contains("rules")) {
    if (!is_boolean(result.schema)) root["schema"].fail("rules need Boolean features");
    result.findings = rule_findings_at(root, reader, result.status == Status::kExact);
  } else if (root.object().contains("concept")) {
    result.findings = concept_findings_at(root, reader);
  } else {
    root.fail("this result has neither \"rules\" nor a \"concept\"");
  }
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
