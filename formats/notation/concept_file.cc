#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/file.h"
#include "querist/formats/notation/declarations.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/values.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

class ConjunctionReader {
 public:
  /// With `may_add`, a name that is not declared becomes a Boolean feature.
  ConjunctionReader(const notation::Statement& statement, notation::Declarations& declarations,
                    bool may_add)
      : statement_(statement), declarations_(declarations), may_add_(may_add) {}

  Conjunction read(std::string_view text) {
    if (text.empty()) statement_.fail("the concept is missing; `true` covers everything");
    for (const notation::Piece& piece : statement_.conjuncts(notation::unbracketed(text, "("))) {
      read_condition(notation::unbracketed(piece.text, "("));
    }
    Conjunction normal = normalised(conjunction_, declarations_.schema());
    for (const auto& [place, allowed] : normal.conditions) {
      if (feature(place).is_ordered() && allowed.intervals().size() > 1) {
        statement_.fail(
            fmt::format("{0} is ordered, so it takes one interval: `low <= {0} <= high`",
                        quoted_name(feature(place).name)));
      }
    }
    return normal;
  }

 private:
  [[nodiscard]] const Feature& feature(std::size_t place) const {
    return declarations_.schema()[place];
  }

  void read_condition(std::string_view text) {
    if (const auto constant = notation::truth_constant(text)) {
      conjunction_.empty = conjunction_.empty || !*constant;
      return;
    }
    const auto denied = declarations_.find(text) ? std::nullopt : notation::negated(text);
    Condition condition = comparison(denied ? notation::unbracketed(*denied, "(") : text);
    if (denied)
      condition.allowed = ValueSet::all_of(feature(condition.feature)) - condition.allowed;
    conjunction_.conditions.push_back(std::move(condition));
  }

  Condition comparison(std::string_view text) {
    if (declarations_.find(text)) return boolean_condition(text);
    if (statement_.split(text, {"|", "∨", "or"}).size() > 1) {
      statement_.fail("a concept has no `or`; list a feature's values as `Sky = [Sunny, Cloudy]`");
    }
    std::vector<notation::Piece> parts =
        statement_.split(text, {"<=", "≤", ">=", "≥", "!=", "≠", "<>", "==", "=", "<", ">"});
    if (parts.size() == 1) parts = statement_.split(text, {"∈", "in"});
    if (parts.size() == 1) return boolean_condition(text);
    if (parts.size() > 3)
      statement_.fail(shown(text) + " is more than one condition; put & between");
    if (declarations_.schema().empty() || may_add_) {
      statement_.fail(shown(text) + " needs its feature declared, as in `Sky: Sunny, Rainy`");
    }
    const bool is_value_first = parts.size() == 3 || (!declarations_.find(parts[0].text) &&
                                                      declarations_.find(parts[1].text));
    const std::size_t place = declarations_.require(statement_, parts[is_value_first ? 1 : 0].text);
    ValueSet allowed = ValueSet::all_of(feature(place));
    if (is_value_first) {
      allowed = compared(feature(place), mirrored(parts[0].separator), parts[0].text);
    }
    if (!is_value_first || parts.size() == 3) {
      const std::string_view sign = parts[parts.size() - 2].separator;
      allowed = allowed & compared(feature(place), sign, parts.back().text);
    }
    return {place, allowed};
  }

  Condition boolean_condition(std::string_view name) {
    const std::size_t place = may_add_ ? declarations_.find_or_add(statement_, name)
                                       : declarations_.require(statement_, name);
    const Feature& named = feature(place);
    if (named.kind != FeatureKind::kBoolean) {
      statement_.fail(fmt::format("{0} is not Boolean; give it a value, as in `{0} = {1}`",
                                  quoted_name(named.name), named.value_name(named.min)));
    }
    return {place, ValueSet::between(1, 1)};
  }

  static std::string_view mirrored(std::string_view sign) {
    if (is_one_of(sign, {"<=", "≤"})) return ">=";
    if (is_one_of(sign, {">=", "≥"})) return "<=";
    if (sign == "<") return ">";
    return sign == ">" ? "<" : sign;
  }

  [[nodiscard]] ValueSet compared(const Feature& of, std::string_view sign,
                                  std::string_view text) const {
    if (is_one_of(sign, {"=", "==", "∈", "in"})) return listed(of, text);
    if (is_one_of(sign, {"!=", "≠", "<>"})) return ValueSet::all_of(of) - listed(of, text);
    if (!of.is_ordered()) {
      statement_.fail(shown(of.name) + " has no order; declare its values as `low < high`");
    }
    const auto number = of.kind == FeatureKind::kInteger ? number_in<Value>(text) : std::nullopt;
    const Value bound = number ? std::clamp(*number, of.min - 1, of.max + 1) : value(of, text);
    if (sign == "<") return ValueSet::between(of.min, bound - 1);
    if (sign == ">") return ValueSet::between(bound + 1, of.max);
    return is_one_of(sign, {"<=", "≤"}) ? ValueSet::between(of.min, bound)
                                        : ValueSet::between(bound, of.max);
  }

  [[nodiscard]] ValueSet listed(const Feature& of, std::string_view text) const {
    if (text == "?") return ValueSet::all_of(of);
    text = notation::unbracketed(text, "[{");
    const std::vector<notation::Piece> ends = statement_.split(text, {"...", "..", "…"});
    if (of.is_ordered() && ends.size() == 2) {
      return ValueSet::between(value(of, ends[0].text), value(of, ends[1].text));
    }
    std::vector<Value> values;
    const ValueNames names(of);
    for (const notation::Piece& piece : statement_.split(text, {",", "|", "∨", "or"})) {
      values.push_back(value(names, piece.text));
    }
    return ValueSet::of(values);
  }

  [[nodiscard]] Value value(const Feature& of, std::string_view piece) const {
    return value(ValueNames(of), piece);
  }
  [[nodiscard]] Value value(const ValueNames& names, std::string_view piece) const {
    if (piece.empty()) statement_.fail("a value is missing");
    const std::string name = statement_.name(piece);
    const std::optional<Value> found = names.find(name);
    if (!found) statement_.fail(names.complaint(name));
    return *found;
  }

  const notation::Statement& statement_;
  notation::Declarations& declarations_;
  bool may_add_;
  Conjunction conjunction_;
};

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
  ConjunctionReader reader(*definition, declarations, declarations.schema().empty());
  Conjunction conjunction = reader.read(*definition->after("concept"));
  return {declarations.schema(), std::move(conjunction)};
}

Conjunction parse_conjunction(std::string_view text, const std::string& source,
                              const Schema& schema) {
  const notation::Statement statement{.source = source, .text = std::string(trimmed(text))};
  notation::Declarations declarations(schema);
  return ConjunctionReader(statement, declarations, false)
      .read(statement.after("concept").value_or(statement.text));
}

std::string concept_text(const Conjunction& conjunction, const Schema& schema) {
  return features_text(schema) + "concept: " + to_text(conjunction, schema) + '\n';
}

}  // namespace querist
