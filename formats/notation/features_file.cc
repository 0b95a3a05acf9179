#include <fmt/core.h>

#include "querist/formats/notation/declarations.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/steps.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"

namespace querist {
namespace {

std::string declared_values(const Feature& feature) {
  if (feature.kind == FeatureKind::kBoolean) return "";
  if (feature.kind == FeatureKind::kInteger) {
    std::string names;
    for (const std::string& name : feature.values) names += quoted_name(name) + ", ";
    return fmt::format(": {}{}..{}", names, feature.first_number(), feature.max);
  }
  if (const auto steps = steps_text(feature)) return ": " + *steps;
  const bool is_ordinal = feature.kind == FeatureKind::kOrdinal;
  if (feature.values.size() == 1) {
    return ": " + in_quotes(feature.values.front()) + (is_ordinal ? " <" : "");
  }
  if (!is_ordinal && feature.values.size() == 2 &&
      notation::are_yes_and_no(feature.values[0], feature.values[1])) {
    return fmt::format(": {}, {}", in_quotes(feature.values[0]), in_quotes(feature.values[1]));
  }
  std::vector<std::string> values;
  for (const std::string& value : feature.values) values.push_back(quoted_name(value));
  return ": " + joined(values, is_ordinal ? " < " : ", ");
}

}  // namespace

Schema parse_features(std::string_view text, const std::string& source) {
  notation::Declarations declarations;
  notation::Statements statements(text, source);
  while (const auto statement = statements.next()) {
    if (!statement->after("concept")) declarations.declare(*statement);
  }
  if (declarations.schema().empty()) {
    fail_at(source, 0, "there are no features; write one a line, as `Wet` or `Sky: Sunny, Rainy`");
  }
  return declarations.schema();
}

std::string features_text(const Schema& schema) {
  std::string text;
  for (const Feature& feature : schema) {
    text += quoted_name(feature.name) + declared_values(feature);
    text += notation::declaration_end(feature);
  }
  return text;
}

}  // namespace querist
