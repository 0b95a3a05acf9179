#include "fuzzing.h"
#include "querist/formats/notation_files.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  parsed(bytes, [](auto text) { return parse_horn(text, "input", weather_schema()); });
  const auto file = parsed(bytes, [](auto text) { return parse_horn(text, "input"); });
  if (!file) return;
  require(!schema_problem(file->schema), "the schema is sound");
  require(parse_horn(reread(horn_text(file->rules, file->schema)), "written") == file,
          "it comes back");
}
