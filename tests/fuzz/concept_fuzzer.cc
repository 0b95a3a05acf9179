#include "fuzzing.h"
#include "querist/formats/notation_files.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  parsed(bytes, [](auto text) { return parse_conjunction(text, "input", weather_schema()); });
  const auto file = parsed(bytes, [](auto text) { return parse_concept(text, "input"); });
  if (!file) return;
  require(!schema_problem(file->schema), "the schema is sound");
  require(parse_concept(reread(concept_text(file->conjunction, file->schema)), "written") == file,
          "it comes back");
}
