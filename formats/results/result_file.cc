// A result in the format of a file's extension.

#include "querist/formats/result_file.h"

#include <fmt/core.h>

#include <array>

#include "querist/formats/dimacs.h"
#include "querist/formats/escape.h"
#include "querist/formats/file.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/results/exports.h"
#include "querist/formats/text.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"
#include "querist/logic/scaling.h"

namespace querist {
namespace {

std::string as_horn_file(const Result& result) {
  return results::comment_on(result, "#") +
         horn_text(std::get<RuleFindings>(result.findings).theory(), result.schema);
}

std::string as_concept_file(const Result& result) {
  const Conjunction specific = results::concept_of(std::get<ConceptFindings>(result.findings));
  return results::comment_on(result, "#") + concept_text(specific, result.schema);
}

std::string as_dimacs_file(const Result& result) {
  const auto* found = std::get_if<ConceptFindings>(&result.findings);
  const Cnf cnf = found != nullptr
                      ? Scaling::with_defaults(result.schema).encode(results::concept_of(*found))
                      : as_cnf(std::get<RuleFindings>(result.findings).theory(), result.schema);
  // The dashes keep a sentence that starts with a number from naming a variable.
  return results::comment_on(result, "c --") + dimacs_text(cnf);
}

std::string as_csv_file(const Result& result) {
  const Schema& schema = result.schema;
  if (const auto* found = std::get_if<ConceptFindings>(&result.findings)) {
    std::string text = csv_row({"boundary", "concept"});
    text += csv_row({"S", to_text(results::concept_of(*found), schema)});
    for (const Conjunction& each : found->general) text += csv_row({"G", to_text(each, schema)});
    return text;
  }
  std::string text = csv_row({"if", "then", "certain", "support", "note"});
  for (const auto& [rule, certain, support, note] : std::get<RuleFindings>(result.findings).rules) {
    text += csv_row({to_text(rule.premise, schema),
                     rule.impossible ? "false" : to_text(rule.conclusion, schema),
                     certain ? "yes" : "no", support ? std::to_string(*support) : "", note});
  }
  return text;
}

struct ResultFormat {
  std::string_view extension;
  std::string (*write)(const Result&);
  bool holds_rules = true;
  bool holds_concepts = true;
};

constexpr std::array<ResultFormat, 10> kResultFormats = {{{".json", result_json},
                                                          {".horn", as_horn_file, true, false},
                                                          {".concept", as_concept_file, false},
                                                          {".dimacs", as_dimacs_file},
                                                          {".cnf", as_dimacs_file},
                                                          {".pl", results::prolog_of},
                                                          {".md", results::markdown_of},
                                                          {".dot", results::dot_of},
                                                          {".csv", as_csv_file},
                                                          {".txt", result_text}}};

const ResultFormat& result_format(std::string_view extension, bool for_rules,
                                  std::string_view source) {
  std::vector<std::string> usable;
  for (const ResultFormat& format : kResultFormats) {
    if (!(for_rules ? format.holds_rules : format.holds_concepts)) continue;
    if (format.extension == extension) return format;
    usable.emplace_back(format.extension);
  }
  fail_at(source, 0,
          fmt::format("the name of a file for {} ends in one of {}",
                      for_rules ? "rules" : "a concept", joined(usable, ", ")));
}

bool has_rules(const Result& result) {
  return std::holds_alternative<RuleFindings>(result.findings);
}

}  // namespace

Conjunction results::concept_of(const ConceptFindings& found) {
  if (found.language == Language::kUnbiased) {
    throw InputError(
        "a result in the unbiased language is a list of examples, not a conjunction; "
        "only .json, .txt and .md can hold it");
  }
  return found.specific.value_or(Conjunction::nothing());
}

std::string result_as(const Result& result, std::string_view extension) {
  return result_format(extension, has_rules(result), extension).write(result);
}

void check_result_path(const std::string& path, bool learns_rules, bool is_unbiased) {
  const auto& format = result_format(extension_of(path), learns_rules, path);
  if (is_unbiased) format.write({.findings = ConceptFindings{.language = Language::kUnbiased}});
  check_writable(path);
}

void write_result(const std::string& path, const Result& result) {
  write_file(path, result_format(extension_of(path), has_rules(result), path).write(result));
}

}  // namespace querist
