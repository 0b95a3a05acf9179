#include <fmt/core.h>

#include "querist/formats/escape.h"
#include "querist/formats/results/exports.h"
#include "querist/formats/results/summary.h"
#include "querist/logic/notation.h"

namespace querist::results {
namespace {

/// An arrow for each rule, by way of an & where it has several conditions; dashed unless certain.
std::string graph_of(const RuleFindings& found, const Result& result) {
  const Schema& schema = result.schema;
  std::string edges;
  AttributeSet used(schema.size());
  std::size_t junctions = 0;
  for (const auto& [rule, certain, remark] : short_rules(found)) {
    const char* style = certain || result.status == Status::kExact ? "" : " [style=dashed]";
    std::string from = "\"true\"";
    if (rule.premise.count() == 1) from = fmt::format("a{}", *rule.premise.begin());
    if (rule.premise.count() > 1) {
      from = fmt::format("and{}", junctions++);
      edges += fmt::format("  {} [label=\"&\", shape=circle, margin=0, width=0.3];\n", from);
      for (const std::size_t i : rule.premise) {
        edges += fmt::format("  a{} -> {} [arrowhead=none]{};\n", i, from, style);
      }
    }
    if (rule.impossible) edges += fmt::format("  {} -> \"false\"{};\n", from, style);
    for (const std::size_t i : rule.conclusion) {
      edges += fmt::format("  {} -> a{}{};\n", from, i, style);
    }
    used |= rule.premise | rule.conclusion;
  }
  std::string nodes = "  rankdir=LR;\n";
  for (const std::size_t i : used) {
    nodes += fmt::format("  a{} [label={}, style=rounded];\n", i, dot_quoted(schema[i].name));
  }
  return nodes + edges;
}

/// S below the members of G.
std::string graph_of(const ConceptFindings& found, const Result& result) {
  const auto label = [&](std::string_view boundary, const Conjunction& conjunction) {
    return dot_quoted(fmt::format("{}: {}", boundary, to_text(conjunction, result.schema)));
  };
  std::string text = fmt::format("  rankdir=BT;\n  s [label={}];\n", label("S", concept_of(found)));
  for (std::size_t i = 0; i < found.general.size(); ++i) {
    text += fmt::format("  g{0} [label={1}];\n  s -> g{0};\n", i, label("G", found.general[i]));
  }
  if (found.general_truncated) text += "  more [label=\"G has more members\", shape=plaintext];\n";
  return text;
}

}  // namespace

std::string dot_of(const Result& result) {
  const auto graph = [&](const auto& found) { return graph_of(found, result); };
  return fmt::format("digraph result {{\n  label={};\n  node [shape=box];\n{}}}\n",
                     dot_quoted(opening_of(result).front()), std::visit(graph, result.findings));
}

}  // namespace querist::results
