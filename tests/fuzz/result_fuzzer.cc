#include "fuzzing.h"
#include "querist/formats/result_file.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  const auto result = parsed(bytes, [](auto text) { return parse_result(text, "input"); });
  if (!result) return;
  const Result again = parse_result(reread(result_json(*result)), "written");
  require(again.schema == result->schema && again.findings == result->findings &&
              again.conflict == result->conflict && again.queries == result->queries,
          "it comes back");
  const std::string text = result_text(*result);
  for (Lines lines(text); const auto line = lines.next();) {
    require(printable(*line) == *line, "the text is safe for a terminal");
  }
  for (const char* extension : {".horn", ".concept", ".cnf", ".pl", ".md", ".dot", ".csv"}) {
    parsed("", [&](auto) { return result_as(*result, extension); });
  }
}
