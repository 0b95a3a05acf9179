#include "querist/formats/constraints_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "querist/formats/notation/formulas.h"
#include "querist/formats/notation_files.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"

namespace querist {
namespace {

constexpr std::string_view kConstraintsHeading = "# Querist constraints, format ";
/// A file of format 1 has neither relations nor a name beside a range.
constexpr unsigned kConstraintsFormat = 2;

void check_constraints_format(std::string_view text, const std::string& source) {
  Lines lines(text);
  for (auto line = lines.next_filled(); line && line->starts_with('#');
       line = lines.next_filled()) {
    if (!line->starts_with(kConstraintsHeading)) continue;
    const auto format = number_in<unsigned>(line->substr(kConstraintsHeading.size()));
    if (format > kConstraintsFormat) {
      fail_at(source, lines.number(),
              fmt::format("this is format {}, and this Querist reads up to {}; upgrade it", *format,
                          kConstraintsFormat));
    }
  }
}

/// The file's features, and then those of `known` that it does not declare.
Schema with_known(Schema own, const Schema& known) {
  const notation::Declarations declared(own);
  for (const Feature& feature : known) {
    if (!declared.find(in_quotes(feature.name))) own.push_back(feature);
  }
  return own;
}

ConstraintsFile constraints_in(std::string_view text, const std::string& source,
                               const Schema& known) {
  check_constraints_format(text, source);
  notation::Declarations own;
  const notation::Declarations given(known);
  std::vector<notation::Statement> stated;
  notation::Statements statements(text, source);
  while (auto statement = statements.next()) {
    if (notation::is_constraint(*statement, own) ||
        (!known.empty() && notation::is_constraint(*statement, given))) {
      check_limit(stated.size() + 1, limits::kRules, "constraints", source, statement->line);
      stated.push_back(std::move(*statement));
    } else {
      own.declare(*statement);
    }
  }
  notation::Declarations all(with_known(own.schema(), known));
  notation::FormulaReader reader(all, all.schema().empty());
  ConstraintsFile file;
  for (const notation::Statement& statement : stated) {
    const Formula required = reader.read(statement);
    auto breaches = breaches_of(required, all.schema(), limits::kRules - file.constraints.size());
    if (!breaches) {
      statement.fail(
          fmt::format("with this line there are more than {} forbidden combinations, "
                      "which is the limit; state it in smaller parts",
                      limits::kRules));
    }
    for (Conjunction& never : *breaches) {
      file.constraints.push_back({std::move(never), true, statement.comment});
    }
  }
  file.schema = all.schema();
  if (file.schema.empty()) {
    fail_at(source, 0, "there are no features; write one a line, as `Wet` or `Sky: Sunny, Rainy`");
  }
  return file;
}

}  // namespace

ConstraintsFile parse_constraints(std::string_view text, const std::string& source) {
  return constraints_in(text, source, {});
}

ConstraintsFile parse_constraints(std::string_view text, const std::string& source,
                                  const Schema& schema) {
  return over_features(constraints_in(text, source, schema), schema, source);
}

std::string constraints_text(const std::vector<Constraint>& constraints, const Schema& schema) {
  const bool is_plain = !has_relations(constraints) && std::ranges::none_of(schema, [](auto& each) {
    return each.kind == FeatureKind::kInteger && !each.values.empty();
  });
  std::string text =
      fmt::format("{}{}\n{}{}", kConstraintsHeading, is_plain ? 1 : kConstraintsFormat,
                  features_text(schema), constraints.empty() ? "" : "\n");
  for (const Constraint& constraint : constraints) {
    text += constraint_text(constraint.never, schema);
    text += notation::declaration_end({.description = constraint.reason});
  }
  return text;
}

}  // namespace querist
