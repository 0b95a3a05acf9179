// The readers that take a file of several formats, and go by its extension.

#include "querist/formats/comparison/matching.h"
#include "querist/formats/constraints_file.h"
#include "querist/formats/dimacs.h"
#include "querist/formats/exchange.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/result_file.h"
#include "querist/formats/results/exports.h"
#include "querist/formats/table_file.h"
#include "querist/formats/unread_formats.h"
#include "querist/logic/form.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {

HypothesisFile read_hypothesis(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension == ".horn") {
    HornFile file = read_horn(path);
    return {std::move(file.schema), std::move(file.rules)};
  }
  if (extension == ".concept") {
    ConceptFile file = read_concept(path);
    return {std::move(file.schema), std::move(file.conjunction)};
  }
  if (is_dimacs_path(path)) {
    Cnf cnf = read_dimacs(path);
    std::optional<HornTheory> rules = as_horn_theory(cnf);
    if (!rules) fail_at(path, 0, "if-then rules cannot state this: a clause says \"this or that\"");
    return {std::move(cnf.schema), std::move(*rules)};
  }
  if (extension != ".json") {
    fail_at(path, 0, "expected a result (.json) or a target (.horn, .dimacs, .cnf, .concept)");
  }
  const Result result = read_result(path);
  results::require_hypothesis(result);
  if (form_of(result) == Form::kConstraints) {
    fail_at(path, 0, "this result has constraints, where rules or a concept were expected");
  }
  return {result.schema, hypothesis_of(result)};
}

Schema read_features(const std::string& path) {
  const std::string extension = extension_of(path);
  if (is_dimacs_path(path)) return read_dimacs(path).schema;
  if (extension == ".json") return declared_features(read_result(path));
  if (is_one_of(extension, {".horn", ".concept"})) return read_hypothesis(path).schema;
  if (is_one_of(extension, {".constraints", ".pict"})) return read_constraints(path).schema;
  if (is_table_path(path)) {
    fail_at(path, 0,
            "this is a table, where features were expected; write one a line, as `Wet` or `Sky: "
            "Sunny, Rainy`, or give a result (.json) that was learned from it");
  }
  const std::string text = read_model_text(path);
  if (extension != ".features" && looks_like_dimacs(text)) return parse_dimacs(text, path).schema;
  if (extension != ".features" && has_pict_constraint(text)) return parse_pict(text, path).schema;
  return parse_features(text, path);
}

HornTheory read_horn(const std::string& path, const Schema& schema) {
  if (!is_dimacs_path(path) && extension_of(path) != ".json") {
    return parse_horn(read_text(path), path, schema);
  }
  const HypothesisFile file = read_hypothesis(path);
  if (form_of(file.hypothesis) != Form::kRules) {
    fail_at(path, 0, "this result has a concept, where rules were expected");
  }
  return renumbered(rules_of(file.hypothesis, file.schema), file.schema, schema, path);
}

}  // namespace querist
