#include <fmt/core.h>

#include "querist/formats/results/exports.h"
#include "querist/formats/text.h"

namespace querist::results {
namespace {

std::string atom(std::string_view name) {
  std::string text = "'";
  for (const char c : name) {
    if (c == '\'' || c == '\\') text += '\\';
    const bool is_control = static_cast<unsigned char>(c) < ' ' || c == '\x7f';
    text += is_control ? fmt::format("\\x{:x}\\", static_cast<int>(c)) : std::string(1, c);
  }
  return text + '\'';
}

std::string clause(const std::string& head, const std::vector<std::string>& body) {
  return body.empty() ? head + ".\n" : fmt::format("{} :- {}.\n", head, joined(body, ", "));
}

/// Names are arguments, never predicates, so that none can clash with a built-in one.
std::string program_of(const RuleFindings& found, const Schema& schema) {
  std::string text =
      "% Assert given(Name) for each true attribute; then ask holds(Name), or impossible.\n"
      ":- dynamic given/1, impossible/0.\n:- discontiguous holds/1, impossible/0.\n"
      ":- table holds/1.\nholds(Name) :- given(Name).\n";
  const auto holds = [&](std::size_t i) { return "holds(" + atom(schema[i].name) + ")"; };
  for (const LearnedRule& learned : found.rules) {
    std::vector<std::string> body;
    for (const std::size_t i : learned.rule.premise) body.push_back(holds(i));
    if (learned.rule.impossible) text += clause("impossible", body);
    for (const std::size_t i : learned.rule.conclusion) text += clause(holds(i), body);
  }
  return text;
}

std::string test_of(const std::string& variable, const ValueSet& allowed, const Feature& feature) {
  std::vector<std::string> options;
  if (feature.kind == FeatureKind::kInteger) {
    for (const auto& [min, max] : allowed.intervals()) {
      options.push_back(fmt::format("between({}, {}, {})", min, max, variable));
    }
    return options.size() == 1 ? options[0] : "(" + joined(options, " ; ") + ")";
  }
  for (const Value value : allowed.values()) options.push_back(atom(feature.value_name(value)));
  return fmt::format("memberchk({}, [{}])", variable, joined(options, ", "));
}

std::string program_of(const ConceptFindings& found, const Schema& schema) {
  const Conjunction conjunction = concept_of(found);
  std::vector<std::string> body;
  if (conjunction.empty) body.emplace_back("fail");
  for (const auto& [place, allowed] : conjunction.conditions) {
    const std::string variable = fmt::format("V{}", place + 1);
    body.push_back(fmt::format("\n  value(X, {}, {}), {}", atom(schema[place].name), variable,
                               test_of(variable, allowed, schema[place])));
  }
  return "% Assert value(Instance, Feature, Value) for each feature; then ask concept(Instance).\n"
         ":- dynamic value/3.\n" +
         clause(conjunction.conditions.empty() ? "concept(_)" : "concept(X)", body);
}

}  // namespace

std::string prolog_of(const Result& result) {
  const auto program = [&](const auto& found) { return program_of(found, result.schema); };
  return ":- encoding(utf8).\n" + comment_on(result, "%") + std::visit(program, result.findings);
}

}  // namespace querist::results
