#include "querist/formats/model_file.h"

#include <algorithm>
#include <array>
#include <utility>

#include "querist/formats/comparison/matching.h"
#include "querist/formats/dimacs.h"
#include "querist/formats/exchange.h"
#include "querist/formats/result_file.h"
#include "querist/formats/results/exports.h"
#include "querist/formats/table_file.h"
#include "querist/formats/unread_formats.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/form.h"
#include "querist/system/file.h"

namespace querist {
namespace {

Model notation_model(const std::string& path) {
  return parse_constraints(read_model_text(path), path);
}
Model dimacs_model(const std::string& path) { return read_dimacs(path); }

constexpr std::array kModelFormats = {
    ModelFormat{".constraints", "constraints", notation_model},
    ModelFormat{".features", "features", notation_model, false},
    ModelFormat{".horn", "rules", [](const std::string& path) -> Model { return read_horn(path); }},
    ModelFormat{".concept", "a concept",
                [](const std::string& path) -> Model { return read_concept(path); }},
    ModelFormat{".dimacs", "DIMACS clauses", dimacs_model},
    ModelFormat{".cnf", "DIMACS clauses", dimacs_model},
    ModelFormat{
        ".pict", "constraints",
        [](const std::string& path) -> Model { return parse_pict(read_model_text(path), path); }},
    ModelFormat{".json", "JSON", [](const std::string& path) -> Model { return read_result(path); },
                false},
};

}  // namespace

const ModelFormat* model_format(std::string_view extension) {
  const auto* format = std::ranges::find(kModelFormats, extension, &ModelFormat::extension);
  return format == kModelFormats.end() ? nullptr : format;
}

Model read_model(const std::string& path) {
  const std::string extension = format_extension_of(path);
  if (const ModelFormat* format = model_format(extension)) return format->read(path);
  if (!is_table_path(path) && extension != ".schema.json") {
    const std::string text = read_model_text(path);
    if (looks_like_dimacs(text)) return parse_dimacs(text, path);
    if (extension == ".txt" || looks_like_pict(text)) return parse_pict(text, path);
  }
  fail_at(path, 0,
          "expected a result (.json) or a target (.constraints, .features, .horn, .concept, "
          ".dimacs, .cnf, or a PICT model)");
}

ConstraintsFile as_constraints_file(const Result& result) {
  results::require_hypothesis(result);
  return {declared_features(result), constraints_of(result)};
}

ConstraintsFile as_constraints_file(const Model& model) {
  const auto stated = [](const Schema& schema, const Constraints& all) {
    return ConstraintsFile{schema, annotated(all, true)};
  };
  return std::visit(
      ByForm{[&](const HornFile& file) {
               return stated(file.schema, constraints_of(file.rules, file.schema, file.schema));
             },
             [&](const ConceptFile& file) {
               return stated(file.schema, constraints_of(file.conjunction, file.schema));
             },
             [&](const Cnf& cnf) { return stated(cnf.schema, constraints_of(cnf)); },
             [](const ConstraintsFile& file) { return file; },
             [](const Result& result) { return as_constraints_file(result); }},
      model);
}

std::optional<HypothesisFile> hypothesis_in(const Model& model) {
  if (const auto* file = std::get_if<HornFile>(&model)) return {{file->schema, file->rules}};
  if (const auto* file = std::get_if<ConceptFile>(&model))
    return {{file->schema, file->conjunction}};
  if (const auto* cnf = std::get_if<Cnf>(&model)) {
    if (auto rules = as_horn_theory(*cnf)) return {{cnf->schema, std::move(*rules)}};
  }
  const auto* result = std::get_if<Result>(&model);
  if (result == nullptr || form_of(*result) == Form::kConstraints) return std::nullopt;
  results::require_hypothesis(*result);
  return {{result->schema, hypothesis_of(*result)}};
}

ConstraintsFile read_constraints(const std::string& path) {
  return as_constraints_file(read_model(path));
}

ConstraintsFile read_constraints(const std::string& path, const Schema& schema) {
  const std::string extension = extension_of(path);
  if (extension == ".constraints") return parse_constraints(read_model_text(path), path, schema);
  if (extension == ".horn") {
    if (auto stated = parse_undeclared_horn(read_text(path), path, schema))
      return {schema, annotated(*stated, true)};
  }
  return over_features(read_constraints(path), schema, path);
}

Schema read_features(const std::string& path) {
  const std::string extension = extension_of(path);
  if (const ModelFormat* format = model_format(extension);
      format != nullptr && extension != ".features") {
    return std::visit(ByForm{[](const Result& result) { return declared_features(result); },
                             [](const auto& file) { return file.schema; }},
                      format->read(path));
  }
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
  const std::string extension = extension_of(path);
  if (extension == ".horn" || model_format(extension) == nullptr)
    return parse_horn(read_text(path), path, schema);
  const std::optional<HypothesisFile> file = hypothesis_in(read_model(path));
  if (!file || form_of(file->hypothesis) != Form::kRules)
    fail_at(path, 0, "expected if-then rules");
  return renumbered(std::get<HornTheory>(file->hypothesis), file->schema, schema, path);
}

}  // namespace querist
