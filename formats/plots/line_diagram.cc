#include "querist/formats/plots/line_diagram.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/notation.h"
#include "querist/system/escape.h"

namespace querist {
namespace {

/// A cell of a Graphviz table, with a name on each line.
std::string names_cell(const std::vector<std::size_t>& members, std::size_t most,
                       const std::function<std::string(std::size_t)>& name_of_member,
                       std::string_view colour) {
  if (members.empty()) return "";
  std::string text;
  for (std::size_t i = 0; i < std::min(members.size(), most); ++i) {
    text += html_escaped(printable(name_of_member(members[i]))) + "<br/>";
  }
  if (members.size() > most) text += fmt::format("{} more", members.size() - most);
  return fmt::format("<tr><td bgcolor=\"{}\">{}</td></tr>", colour, text);
}

}  // namespace

std::string line_diagram_dot(const FormalLattice& lattice, const Schema& attributes,
                             const std::function<std::string(std::size_t)>& row_name,
                             std::size_t most_names) {
  const std::string key =
      "\nblue: attributes; white: objects\nAn object has the attributes at its concept and on "
      "every path up from it." +
      (lattice.truncated ? "\ncut at " + counted(lattice.concepts.size(), "concept") : "");
  std::string dot = fmt::format(
      "digraph concepts {{\n"
      "  graph [label={}, fontname=Helvetica, fontsize=11, splines=true, ranksep=0.55, "
      "nodesep=0.3, pad=0.15];\n"
      "  node [shape=plain, fontname=Helvetica, fontsize=11];\n"
      "  edge [dir=none, color=\"#777777\"];\n",
      dot_quoted(key));
  const auto attribute_name = [&](std::size_t i) { return attributes[i].name; };
  for (std::size_t i = 0; i < lattice.concepts.size(); ++i) {
    const FormalConcept& each = lattice.concepts[i];
    const std::string cells =
        names_cell(each.own_attributes, attributes.size(), attribute_name, "#d6e9f8") +
        names_cell(each.own_rows, most_names, row_name, "white");
    dot += cells.empty()
               ? fmt::format("  c{} [shape=circle, label=\"\", width=0.16, color=\"#555555\"];\n",
                             i + 1)
               : fmt::format(
                     "  c{} [label=<<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" "
                     "cellpadding=\"3\" "
                     "color=\"#555555\">{}</table>>];\n",
                     i + 1, cells);
  }
  for (const auto& [upper, lower] : lattice.edges)
    dot += fmt::format("  c{} -> c{};\n", upper + 1, lower + 1);
  return dot + "}\n";
}

}  // namespace querist
