#include "fuzzing.h"
#include "querist/formats/notation_files.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  const auto schema = parsed(bytes, [](auto text) { return parse_features(text, "input"); });
  if (!schema) return;
  require(!schema_problem(*schema), "the schema is sound");
  require(parse_features(reread(features_text(*schema)), "written") == schema, "it comes back");
}
