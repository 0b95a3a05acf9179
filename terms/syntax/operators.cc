#include <algorithm>
#include <array>

#include "querist/terms/syntax/syntax.h"

namespace querist::prolog {
namespace {

struct OperatorRow {
  int priority;
  std::string_view type;
  std::string_view names;  // Each between spaces.
};

// ISO Prolog's table, with the module qualifier.
constexpr std::array<OperatorRow, 13> kOperatorRows = {{
    {1200, "xfx", " :- --> "},
    {1200, "fx", " :- ?- "},
    {1100, "xfy", " ; "},
    {1050, "xfy", " -> "},
    {1000, "xfy", " , "},
    {900, "fy", " \\+ "},
    {700, "xfx", " = \\= == \\== @< @> @=< @>= =.. is =:= =\\= < > =< >= "},
    {600, "xfy", " : "},
    {500, "yfx", " + - /\\ \\/ "},
    {400, "yfx", " * / // mod rem div << >> "},
    {200, "xfx", " ** "},
    {200, "xfy", " ^ "},
    {200, "fy", " - + \\ "},
}};

std::optional<Operator> find_operator(std::string_view name, std::size_t operands) {
  if (name.find(' ') != std::string_view::npos) return std::nullopt;
  const std::string spaced = " " + std::string(name) + " ";
  for (const auto& [priority, type, names] : kOperatorRows) {
    if (type.size() != operands + 1 || names.find(spaced) == std::string_view::npos) continue;
    return Operator{priority, type.front() == 'y' ? priority : priority - 1,
                    type.back() == 'y' ? priority : priority - 1};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Operator> infix_operator(std::string_view name) { return find_operator(name, 2); }
std::optional<Operator> prefix_operator(std::string_view name) { return find_operator(name, 1); }

}  // namespace querist::prolog
