#include "querist/formats/exchange.h"

#include <fmt/core.h>

#include <array>

#include "querist/formats/exchange/writers.h"
#include "querist/logic/constraints/wording.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

std::string commented_constraints(const ConstraintsFile& file) {
  return exchange::comments(file.notes, "#") + constraints_text(file.constraints, file.schema);
}

}  // namespace

std::span<const ExchangeFormat> exchange_formats() {
  static constexpr std::array<ExchangeFormat, 9> kFormats = {
      {{"constraints", ".constraints", commented_constraints},
       {"pict", ".pict", exchange::pict_of},
       {"json-schema", ".schema.json", exchange::json_schema_of},
       {"smt-lib", ".smt2", exchange::smt_lib_of},
       {"dimacs", ".dimacs", exchange::dimacs_of},
       {"cnf", ".cnf", exchange::dimacs_of},
       {"prolog", ".pl", exchange::prolog_of},
       {"python", ".py", exchange::python_of},
       {"dot", ".dot", exchange::dot_of}}};
  return kFormats;
}

std::string format_extension_of(std::string_view path) {
  return lower_case(path).ends_with(".schema.json") ? ".schema.json" : extension_of(path);
}

std::string exchange::comments(const std::vector<std::string>& lines, std::string_view mark) {
  std::string text;
  for (const std::string& line : lines) text += fmt::format("{} {}\n", mark, printable(line));
  return text;
}

std::string exchange::comment_for(const Constraint& constraint, const Schema& schema,
                                  std::string_view mark) {
  const std::string& reason = constraint.reason;
  return comments({phrase_of(constraint.never, schema) + (reason.empty() ? "" : ": " + reason)},
                  mark);
}

}  // namespace querist
