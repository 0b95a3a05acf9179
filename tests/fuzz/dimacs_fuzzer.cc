#include "fuzzing.h"
#include "querist/formats/dimacs.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  const auto cnf = parsed(bytes, [](auto text) { return parse_dimacs(text, "input"); });
  if (!cnf) return;
  require(!schema_problem(cnf->schema), "the schema is sound");
  require(parse_dimacs(reread(dimacs_text(*cnf)), "written") == cnf, "it comes back");
  if (const auto rules = as_horn_theory(*cnf)) {
    require(as_horn_theory(as_cnf(*rules, cnf->schema)) == rules, "its rules come back");
  }
}
