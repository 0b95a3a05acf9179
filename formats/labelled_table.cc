#include "querist/formats/labelled_table.h"

#include "querist/formats/tables/csv_writer.h"

namespace querist {

std::string labelled_table_csv(const Table& table) {
  std::string text = tables::header_row({"name"}, table.schema, {"label", "note"});
  for (const Example& row : table.rows) {
    text += tables::instance_row({row.name}, &row.instance, table.schema,
                                 {tables::label_cell(row.label), row.note});
  }
  return text;
}

}  // namespace querist
