#include "fuzzing.h"
#include "querist/formats/exchange/writers.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  const auto file = parsed(bytes, [](auto text) { return parse_pict(text, "input.pict"); });
  if (!file) return;
  require(!schema_problem(file->schema), "the schema is sound");
  const ConstraintsFile again = parse_pict(reread(exchange::pict_of(*file)), "written.pict");
  require(again.schema.size() == file->schema.size(), "every parameter comes back");
}
