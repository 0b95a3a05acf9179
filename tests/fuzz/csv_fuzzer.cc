#include "querist/formats/cells.h"
#include "table_checks.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  parsed(bytes, [](auto text) { return parse_cells(text, "input.csv"); });
  try_table(bytes, "input.csv", {});
  try_table(bytes, "input.csv", {.label = "label", .schema = weather_schema()});
  try_table(bytes, "input.csv",
            {.schema = boolean_schema({"Sky=Sunny", "Age>=3", "Wind>=breezy"})});
}
