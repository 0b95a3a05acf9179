#include "querist/formats/tables/csv_writer.h"

#include <algorithm>

#include "querist/formats/table_file.h"
#include "querist/system/escape.h"

namespace querist {

std::string tables::value_cell(Value value, const Feature& feature) {
  const bool is_taken = value == kUnknownValue && std::ranges::count(feature.values, "?") > 0;
  return is_taken ? "#N/A" : feature.value_name(value);
}

std::string tables::header_row(std::vector<std::string> before, const Schema& schema,
                               std::vector<std::string> after) {
  for (std::vector<std::string>* names : {&before, &after}) {
    for (std::string& name : *names) {
      while (find_feature(schema, name)) name += '_';
    }
  }
  for (const Feature& feature : schema) before.push_back(feature.name);
  before.insert(before.end(), after.begin(), after.end());
  return csv_row(before);
}

std::string tables::instance_row(std::vector<std::string> before, const Instance* instance,
                                 const Schema& schema, const std::vector<std::string>& after) {
  for (std::size_t i = 0; i < schema.size(); ++i) {
    before.push_back(instance != nullptr ? value_cell((*instance)[i], schema[i]) : "");
  }
  before.insert(before.end(), after.begin(), after.end());
  return csv_row(before);
}

std::string tables::label_cell(Label label) {
  return label == Label::kUnknown ? "?" : std::string(name_of(label));
}

std::string table_csv(const Table& table) {
  const bool has_names = !std::ranges::all_of(table.rows, &std::string::empty, &Example::name);
  const auto first = [&](const std::string& cell) { return std::vector(has_names ? 1 : 0, cell); };
  std::string text = tables::header_row(first("name"), table.schema, {"label"});
  for (const Example& row : table.rows) {
    text += tables::instance_row(first(row.name), &row.instance, table.schema,
                                 {tables::label_cell(row.label)});
  }
  return text;
}

}  // namespace querist
