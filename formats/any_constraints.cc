// Every result and target file as constraints, by its extension.

#include <utility>

#include "querist/formats/constraints_file.h"
#include "querist/formats/dimacs.h"
#include "querist/formats/exchange.h"
#include "querist/formats/notation/statement.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/result_file.h"
#include "querist/formats/results/exports.h"
#include "querist/formats/unread_formats.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/form.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

/// Whether a .horn file lists its attributes, so that it can be read by itself.
bool declares_attributes(std::string_view text, const std::string& source) {
  notation::Statements statements(text, source);
  while (const auto statement = statements.next()) {
    if (statement->after("attributes")) return true;
  }
  return false;
}

ConstraintsFile file_of_clauses(const Cnf& cnf) {
  return {cnf.schema, annotated(constraints_of(cnf), true)};
}

}  // namespace

ConstraintsFile as_constraints_file(const Result& result) {
  results::require_hypothesis(result);
  return {declared_features(result), constraints_of(result)};
}

ConstraintsFile read_constraints(const std::string& path) {
  const std::string extension = format_extension_of(path);
  if (extension == ".pict") return parse_pict(read_model_text(path), path);
  if (extension == ".json") return as_constraints_file(read_result(path));
  if (extension == ".horn") {
    const HornFile file = read_horn(path);
    return {file.schema, annotated(constraints_of(file.rules, file.schema, file.schema), true)};
  }
  if (extension == ".concept") {
    const ConceptFile file = read_concept(path);
    return {file.schema, annotated(constraints_of(file.conjunction, file.schema), true)};
  }
  if (is_dimacs_path(path)) return file_of_clauses(read_dimacs(path));
  if (is_one_of(extension, {".constraints", ".features"}))
    return parse_constraints(read_model_text(path), path);
  if (!is_table_path(path) && extension != ".schema.json") {
    const std::string text = read_model_text(path);
    if (looks_like_dimacs(text)) return file_of_clauses(parse_dimacs(text, path));
    if (extension == ".txt" || looks_like_pict(text)) return parse_pict(text, path);
  }
  fail_at(path, 0,
          "expected a result (.json) or a target (.constraints, .features, .horn, .concept, "
          ".dimacs, .cnf, or a PICT model)");
}

ConstraintsFile read_constraints(const std::string& path, const Schema& schema) {
  const std::string extension = extension_of(path);
  if (extension == ".constraints" || extension == ".horn") {
    const std::string text = read_model_text(path);
    // Rules that declare nothing are constraints too, and `Sky=Sunny` in them is a condition.
    if (extension == ".constraints" || !declares_attributes(text, path)) {
      return parse_constraints(text, path, schema);
    }
  }
  return over_features(read_constraints(path), schema, path);
}

}  // namespace querist
