#pragma once

#include "fuzzing.h"
#include "querist/formats/table_file.h"

namespace querist::fuzzing {

/// A table fits its own schema, and comes back from CSV with the same values and labels.
inline void try_table(std::string_view bytes, const std::string& source,
                      const TableOptions& options) {
  const auto file = parsed(bytes, [&](auto text) { return parse_table(text, source, options); });
  if (!file) return;
  const Table& table = file->table;
  require(!schema_problem(table.schema), "the schema is sound");
  for (const Example& row : table.rows) {
    require(!instance_problem(row.instance, table.schema), "each row fits the schema");
  }
  std::string label = "label";
  while (find_feature(table.schema, label)) label += '_';
  const Table again =
      parse_table(reread(table_csv(table)), "written.csv", {.label = label, .schema = table.schema})
          .table;
  require(again.rows.size() == table.rows.size(), "every row comes back");
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    require(again.rows[i].instance == table.rows[i].instance, "the values come back");
    require(again.rows[i].label == table.rows[i].label, "the labels come back");
  }
}

}  // namespace querist::fuzzing
