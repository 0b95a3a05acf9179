#include "querist/formats/plots/hasse.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "querist/logic/notation.h"
#include "querist/system/escape.h"

namespace querist {
namespace {

struct NodeShade {
  bool is_complete;
  bool is_consistent;
  const char* colour;
  const char* meaning;
};

constexpr std::array<NodeShade, 3> kNodeShades = {{
    {true, true, "#c9ecd9", "green: version space"},
    {true, false, "#d6e9f8", "blue: covers every positive"},
    {false, true, "#fdebc8", "orange: covers no negative"},
}};

bool has_shade(const LatticeNode& node, const NodeShade& shade) {
  return node.is_complete == shade.is_complete && node.is_consistent == shade.is_consistent;
}

std::string node_label(const LatticeNode& node, const Schema& schema, bool has_counts) {
  constexpr std::size_t kMostLines = 12;
  std::vector<std::string> lines;
  if (node.is_specific) lines.emplace_back(node.is_general ? "S and G" : "S");
  if (node.is_general && !node.is_specific) lines.emplace_back("G");
  const std::vector<Condition>& conditions = node.conjunction.conditions;
  if (conditions.empty()) lines.push_back(to_text(node.conjunction, schema));
  const std::size_t shown = conditions.size() > kMostLines ? kMostLines - 1 : conditions.size();
  for (std::size_t i = 0; i < shown; ++i) {
    lines.push_back(to_text(Conjunction{{conditions[i]}}, schema));
  }
  if (shown < conditions.size())
    lines.push_back(fmt::format("and {} more", conditions.size() - shown));
  if (has_counts) lines.push_back(fmt::format("{}+ {}−", node.positives, node.negatives));
  return fmt::to_string(fmt::join(lines, "\n"));
}

std::string diagram_key(const Lattice& lattice) {
  std::vector<std::string> lines;
  for (const NodeShade& shade : kNodeShades) {
    if (std::ranges::any_of(lattice.nodes, [&](const auto& n) { return has_shade(n, shade); })) {
      lines.emplace_back(shade.meaning);
    }
  }
  if (lattice.has_counts && !lattice.nodes.empty()) {
    lines.emplace_back("+ and −: the positives and negatives covered");
  }
  if (lattice.nodes.empty()) lines.emplace_back("no concept fits");
  if (lattice.truncated) lines.push_back("cut at " + counted(lattice.nodes.size(), "concept"));
  return fmt::format("\n{}", fmt::join(lines, "\n"));
}

}  // namespace

std::string hasse_dot(const Lattice& lattice, const Schema& schema) {
  std::string dot = fmt::format(
      "digraph concepts {{\n"
      "  graph [label={}, fontname=Helvetica, fontsize=11, splines=line, ranksep=0.7, nodesep=0.2, "
      "pad=0.15];\n"
      "  node [shape=box, style=\"rounded,filled\", fillcolor=white, color=\"#777777\", "
      "fontname=Helvetica, fontsize=11];\n"
      "  edge [dir=none, tailport=s, headport=n, color=\"#777777\"];\n",
      dot_quoted(diagram_key(lattice)));
  for (std::size_t i = 0; i < lattice.nodes.size(); ++i) {
    const LatticeNode& node = lattice.nodes[i];
    dot += fmt::format("  c{} [label={}", i + 1,
                       dot_quoted(node_label(node, schema, lattice.has_counts)));
    for (const NodeShade& shade : kNodeShades) {
      if (has_shade(node, shade)) dot += fmt::format(", fillcolor=\"{}\"", shade.colour);
    }
    if (node.is_specific || node.is_general) dot += ", penwidth=2.5, color=\"#00664a\"";
    dot += "];\n";
  }
  for (const auto& [upper, lower] : lattice.edges) {
    dot += fmt::format("  c{} -> c{};\n", upper + 1, lower + 1);
  }
  return dot + "}\n";
}

}  // namespace querist
