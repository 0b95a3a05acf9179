#include <fmt/core.h>

#include "querist/formats/notation/conditions.h"
#include "querist/formats/notation/declarations.h"
#include "querist/formats/notation_files.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"

namespace querist {
namespace {

/// With `may_add`, a name that is not declared becomes a Boolean feature.
Conjunction read_conjunction(const notation::Statement& statement, std::string_view text,
                             notation::Declarations& declarations, bool may_add) {
  if (text.empty()) statement.fail("the concept is missing; `true` covers everything");
  notation::ConditionReader conditions(declarations, may_add);
  Conjunction conjunction;
  for (const notation::Piece& piece : statement.conjuncts(notation::unbracketed(text, "("))) {
    const std::string_view part = notation::unbracketed(piece.text, "(");
    if (const auto constant = notation::truth_constant(part)) {
      conjunction.empty = conjunction.empty || !*constant;
      continue;
    }
    const auto denied = declarations.find(part) ? std::nullopt : notation::negated(part);
    const std::string_view plain = denied ? notation::unbracketed(*denied, "(") : part;
    if (!declarations.find(plain) && statement.split(plain, {"|", "∨", "or"}).size() > 1) {
      statement.fail("a concept has no `or`; list a feature's values as `Sky = [Sunny, Cloudy]`");
    }
    auto [place, allowed] = conditions.read(statement, plain);
    if (denied) allowed = ValueSet::all_of(declarations.schema()[place]) - allowed;
    conjunction.conditions.push_back({place, std::move(allowed)});
  }
  Conjunction normal = normalised(conjunction, declarations.schema());
  for (const auto& [place, allowed] : normal.conditions) {
    const Feature& feature = declarations.schema()[place];
    if (feature.is_ordered() && allowed.intervals().size() > 1) {
      statement.fail(fmt::format("{0} is ordered, so it takes one interval: `low <= {0} <= high`",
                                 quoted_name(feature.name)));
    }
  }
  return normal;
}

}  // namespace

ConceptFile read_concept(const std::string& path) { return parse_concept(read_text(path), path); }

ConceptFile parse_concept(std::string_view text, const std::string& source) {
  notation::Declarations declarations;
  std::optional<notation::Statement> definition;
  notation::Statements statements(text, source);
  while (auto statement = statements.next()) {
    if (!statement->after("concept")) {
      declarations.declare(*statement);
    } else if (definition) {
      statement->fail(fmt::format("a second concept; the first is on line {}", definition->line));
    } else {
      definition = std::move(statement);
    }
  }
  if (!definition) fail_at(source, 0, "there is no line such as `concept: Sky = Sunny & Wet`");
  Conjunction conjunction = read_conjunction(*definition, *definition->after("concept"),
                                             declarations, declarations.schema().empty());
  return {declarations.schema(), std::move(conjunction)};
}

Conjunction parse_conjunction(std::string_view text, const std::string& source,
                              const Schema& schema) {
  const notation::Statement statement{.source = source, .text = std::string(trimmed(text))};
  notation::Declarations declarations(schema);
  return read_conjunction(statement, statement.after("concept").value_or(statement.text),
                          declarations, false);
}

std::string concept_text(const Conjunction& conjunction, const Schema& schema) {
  return features_text(schema) + "concept: " + to_text(conjunction, schema) + '\n';
}

}  // namespace querist
