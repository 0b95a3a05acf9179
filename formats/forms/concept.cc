// A conjunctive concept, with its version space, in files and for people.

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/dimacs.h"
#include "querist/formats/exchange/writers.h"
#include "querist/formats/forms/result_form.h"
#include "querist/formats/json/lists.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/results/exports.h"
#include "querist/formats/results/prolog.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"
#include "querist/logic/scaling.h"
#include "querist/system/escape.h"

namespace querist::results {
namespace of_concept {
namespace {

const ConceptFindings& found_in(const Result& result) {
  return std::get<ConceptFindings>(result.findings);
}

void write_json(const Result& result, boost::json::object& json) {
  const ConceptFindings& found = found_in(result);
  const Schema& schema = result.schema;
  json["language"] = name_of(found.language);
  json["concept"] = found.specific ? to_json(*found.specific, schema) : nullptr;
  json["general"] = json_list(found.general, schema);
  json["general_truncated"] = found.general_truncated;
  json["version_space_size"] = found.version_space_size;
  json["size_is_estimate"] = found.size_is_estimate;
  json["negatives"] = json_list(found.negatives, schema);
  json["positives"] = json_list(found.positives, schema);
  json["tolerance"] = found.tolerance;
  json["voters"] = name_of(found.voters);
  if (found.next_question) json["next_question"] = to_json(*found.next_question, schema);
  boost::json::array compromises;
  for (const Compromise& compromise : found.compromises) {
    boost::json::object& item = compromises.emplace_back(boost::json::object()).as_object();
    item["role"] = compromise.role;
    item["concept"] = to_json(compromise.conjunction, schema);
    item["missed_positives"] = compromise.missed_positives;
    item["covered_negatives"] = compromise.covered_negatives;
  }
  json["compromises"] = std::move(compromises);
}

/// A result of version 0.1 has no "voters", and was made by one of that version's learners.
Voters voters_at(const JsonNode& root) {
  if (!root["voters"].is_null()) {
    return root["voters"].choice({Voters::kAll, Voters::kSpecific, Voters::kNone});
  }
  if (root["learner"].text() == "find-s") return Voters::kSpecific;
  return root["learner"].text() == "rote" ? Voters::kNone : Voters::kAll;
}

void read_json(const JsonNode& root, const JsonReader& reader, Result& result) {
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
  found.voters = voters_at(root);
  if (!root["next_question"].is_null()) {
    found.next_question = reader.instance(root["next_question"]);
  }
  found.compromises = root["compromises"].list([&](const JsonNode& item) {
    return Compromise{item["role"].text(), reader.conjunction(item.required("concept")),
                      item["missed_positives"].count(), item["covered_negatives"].count()};
  });
  result.findings = std::move(found);
}

boost::json::value hypothesis_json(const Result& result) {
  return to_json(found_in(result).specific.value_or(Conjunction::nothing()), result.schema);
}

std::string what_was_found(const Result& /*result*/) { return "a concept"; }

std::string why_undetermined(const Result& result) {
  return found_in(result).version_space_size == "1" ? "nothing has certified this concept"
                                                    : "several hypotheses fit the answers";
}

std::string size_sentence(const ConceptFindings& found) {
  const std::string& size = found.version_space_size;
  const std::string tolerance =
      found.tolerance == 0
          ? ""
          : fmt::format(" that may each contradict {}", counted(found.tolerance, "answer"));
  return fmt::format("The version space has {}{} {}{} (language: {}).",
                     found.size_is_estimate ? "an estimated " : "", size,
                     size == "1" ? "hypothesis" : "hypotheses", tolerance, name_of(found.language));
}

void add_sections(Summary& summary, const Result& result) {
  const ConceptFindings& found = found_in(result);
  const Schema& schema = result.schema;
  const auto concept_item = [&](const Conjunction& each) { return Item{to_text(each, schema)}; };
  const auto instance_item = [&](const Instance& each) { return Item{to_text(each, schema)}; };
  const Item specific =
      found.specific ? concept_item(*found.specific) : Item{"false", "no case has got a yes yet"};
  if (found.language == Language::kUnbiased) {
    summary.sections.push_back(listing("Known positives", found.positives, instance_item));
    summary.sections.push_back(listing("Known negatives", found.negatives, instance_item));
  } else if (result.status == Status::kExact) {
    summary.sections.push_back({"Concept", {{specific.formula}}});
  } else if (result.status != Status::kInconsistent) {
    summary.sections.push_back({"Most specific (S)", {specific}});
    const char* title =
        found.general_truncated ? "Most general (G), cut short" : "Most general (G)";
    summary.sections.push_back(listing(title, found.general, concept_item));
  }
  const bool is_open = result.status != Status::kExact && result.status != Status::kInconsistent;
  if (is_open && !found.version_space_size.empty()) summary.opening.push_back(size_sentence(found));
  if (found.next_question) {
    summary.sections.push_back({"Best next question", {instance_item(*found.next_question)}});
  }
  summary.sections.push_back(listing("Compromises", found.compromises, [&](const Compromise& each) {
    return Item{to_text(each.conjunction, schema),
                fmt::format("{}: misses {}, covers {}", each.role,
                            counted(each.missed_positives, "positive"),
                            counted(each.covered_negatives, "negative"))};
  }));
}

std::string as_concept(const Result& result) {
  const Conjunction specific = concept_of(found_in(result));
  return comment_on(result, "#") + concept_text(specific, result.schema);
}

std::string as_dimacs(const Result& result) {
  const Conjunction specific = concept_of(found_in(result));
  if (std::ranges::any_of(result.schema, [](const Feature& feature) {
        return feature.is_ordered() && feature.value_count() > exchange::kMostThresholds;
      })) {
    return comment_on(result, kDimacsComment) + exchange::dimacs_of(as_constraints_file(result));
  }
  return comment_on(result, kDimacsComment) +
         dimacs_text(Scaling::with_defaults(result.schema).encode(specific));
}

std::string as_csv(const Result& result) {
  const ConceptFindings& found = found_in(result);
  std::string text = csv_row({"boundary", "concept"});
  text += csv_row({"S", to_text(concept_of(found), result.schema)});
  for (const Conjunction& each : found.general)
    text += csv_row({"G", to_text(each, result.schema)});
  return text;
}

std::string as_prolog(const Result& result) {
  const Conjunction conjunction = concept_of(found_in(result));
  return prolog::file_of(
      result,
      "% Assert value(Instance, Feature, Value) for each feature; then ask concept(Instance).\n"
      ":- dynamic value/3.\n" +
          prolog::clause(conjunction.conditions.empty() ? "concept(_)" : "concept(X)",
                         prolog::goals_of(conjunction, result.schema)));
}

/// S below the members of G.
std::string as_dot(const Result& result) {
  const ConceptFindings& found = found_in(result);
  const auto label = [&](std::string_view boundary, const Conjunction& conjunction) {
    return dot_quoted(fmt::format("{}: {}", boundary, to_text(conjunction, result.schema)));
  };
  std::string text = fmt::format("  rankdir=BT;\n  s [label={}];\n", label("S", concept_of(found)));
  for (std::size_t i = 0; i < found.general.size(); ++i) {
    text += fmt::format("  g{0} [label={1}];\n  s -> g{0};\n", i, label("G", found.general[i]));
  }
  if (found.general_truncated) text += "  more [label=\"G has more members\", shape=plaintext];\n";
  return dot_of(result, text);
}

}  // namespace
}  // namespace of_concept

Conjunction concept_of(const ConceptFindings& found) {
  if (found.language == Language::kUnbiased) {
    throw InputError(
        "a result in the unbiased language is a list of examples, not a conjunction; "
        "only .json, .txt and .md can hold it");
  }
  return found.specific.value_or(Conjunction::nothing());
}

void require_hypothesis(const Result& result) {
  if (const auto* found = findings_if<ConceptFindings>(result)) concept_of(*found);
}

const ResultForm& concept_form() {
  static const ResultForm form{.noun = "a concept",
                               .write_json = of_concept::write_json,
                               .read_json = of_concept::read_json,
                               .hypothesis_json = of_concept::hypothesis_json,
                               .what_was_found = of_concept::what_was_found,
                               .why_undetermined = of_concept::why_undetermined,
                               .add_sections = of_concept::add_sections,
                               .files = {{".concept", of_concept::as_concept},
                                         {".dimacs", of_concept::as_dimacs},
                                         {".cnf", of_concept::as_dimacs},
                                         {".pl", of_concept::as_prolog},
                                         {".dot", of_concept::as_dot},
                                         {".csv", of_concept::as_csv}}};
  return form;
}

}  // namespace querist::results
