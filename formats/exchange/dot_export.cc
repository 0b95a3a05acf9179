// A box for each feature that a constraint is about, and an oval for each constraint. A line
// between them has the values that the constraint forbids together; it is dashed unless that is
// certain. The oval of a relation says what it requires.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "querist/formats/exchange/writers.h"
#include "querist/logic/constraints/wording.h"
#include "querist/system/escape.h"

namespace querist::exchange {

std::string dot_of(const ConstraintsFile& file) {
  std::string text = "graph constraints {\n  node [shape=box, style=rounded];\n";
  if (!file.notes.empty()) text += fmt::format("  label={};\n", dot_quoted(file.notes.front()));
  std::set<std::size_t> drawn;
  for (std::size_t i = 0; i < file.constraints.size(); ++i) {
    const Constraint& constraint = file.constraints[i];
    const Conjunction& never = constraint.never;
    const std::string label =
        never.relations.empty() ? "never"
                                : phrase_of(Conjunction{.relations = never.relations}, file.schema);
    text += fmt::format("  c{} [label={}, shape=ellipse];\n", i, dot_quoted(label));
    for (const std::size_t feature : features_of(never)) {
      if (drawn.insert(feature).second) {
        text += fmt::format("  f{} [label={}];\n", feature, dot_quoted(file.schema[feature].name));
      }
      const auto own = std::ranges::find(never.conditions, feature, &Condition::feature);
      text +=
          fmt::format("  c{} -- f{} [label={}{}];\n", i, feature,
                      dot_quoted(own == never.conditions.end() ? "" : phrase_of(*own, file.schema)),
                      constraint.certain ? "" : ", style=dashed");
    }
  }
  return text + "}\n";
}

}  // namespace querist::exchange
