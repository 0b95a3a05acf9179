#include "fuzzing.h"
#include "querist/formats/constraints_file.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  parsed(bytes, [](auto text) { return parse_constraints(text, "input", weather_schema()); });
  const auto file = parsed(bytes, [](auto text) { return parse_constraints(text, "input"); });
  if (!file) return;
  require(!schema_problem(file->schema), "the schema is sound");
  const std::string written = constraints_text(file->constraints, file->schema);
  require(parse_constraints(reread(written), "written") == file, "it comes back");
}
