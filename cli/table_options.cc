#include "querist/cli/table_options.h"

#include <fmt/core.h>

#include "querist/formats/notation_files.h"

namespace querist::cli {

Table load_table(const std::string& path, const TableOptions& options) {
  TableFile file = read_table(path, options);
  fmt::print(stderr, "{}\n", file.account);
  return std::move(file.table);
}

void TableFlags::declare(Options& options) {
  options.text("--features", "FILE", features_path_,
               "The features, in place of what the table's columns suggest");
  options.text("--label", "COLUMN", options_.label,
               "The column that holds the labels; without it every row is positive");
  options.text("--positive", "VALUE", options_.positive, "The label that counts as positive");
  options.texts("--ignore", "COLUMN", options_.ignore, "Leave this column out; may be repeated");
}

TableOptions TableFlags::options() const {
  TableOptions options = options_;
  if (features_path_) options.schema = read_features(*features_path_);
  return options;
}

}  // namespace querist::cli
