// A box for each feature that a constraint is about, and an oval for each constraint. A line
// between them has the values that the constraint forbids together; it is dashed unless that is
// certain.

#include <fmt/core.h>

#include <set>

#include "querist/formats/escape.h"
#include "querist/formats/exchange/writers.h"
#include "querist/logic/constraints/wording.h"

namespace querist::exchange {

std::string dot_of(const ConstraintsFile& file) {
  std::string text = "graph constraints {\n  node [shape=box, style=rounded];\n";
  if (!file.notes.empty()) text += fmt::format("  label={};\n", dot_quoted(file.notes.front()));
  std::set<std::size_t> drawn;
  for (std::size_t i = 0; i < file.constraints.size(); ++i) {
    const Constraint& constraint = file.constraints[i];
    text += fmt::format("  c{} [label=\"never\", shape=ellipse];\n", i);
    for (const Condition& condition : constraint.never.conditions) {
      if (drawn.insert(condition.feature).second) {
        text += fmt::format("  f{} [label={}];\n", condition.feature,
                            dot_quoted(file.schema[condition.feature].name));
      }
      text += fmt::format("  c{} -- f{} [label={}{}];\n", i, condition.feature,
                          dot_quoted(phrase_of(condition, file.schema)),
                          constraint.certain ? "" : ", style=dashed");
    }
  }
  return text + "}\n";
}

}  // namespace querist::exchange
