#include "table_checks.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  try_table(bytes, "input.txt", {.refuse_unread_labels = true});
  try_table(bytes, "input.csv", {.layout = {.pairs = true}});
  try_table(bytes, "input.csv", {.layout = {.no_header = true, .nominal = {"1"}}});
  try_table(bytes, "input.csv",
            {.label = "2", .positive = "x", .layout = {.no_header = true, .ordered = {"1"}}});
  try_table(bytes, "input.csv", {.schema = weather_schema(), .layout = {.no_header = true}});
}
