#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "querist/logic/table.h"

namespace querist {

/// How to read a table, as --label, --positive, --ignore and --features say.
struct TableOptions {
  std::optional<std::string> label;     ///< The column of labels; else every row is positive.
  std::optional<std::string> positive;  ///< Needed unless the labels are Boolean.
  std::vector<std::string> ignore;
  /// Takes the place of inference: the table gets just these features, from the columns of the
  /// same names, and other columns are left out. An attribute `Sky=Sunny` or `Age>=3` may also
  /// come from a column `Sky` or `Age`.
  std::optional<Schema> schema;
  /// With `schema`: a feature without a column is unknown in every row, and no error.
  bool allow_missing_columns = false;
  /// With `schema` and no `label`: refuses a column named "label", unless it is ignored or all yes.
  bool refuse_unread_labels = false;
};

struct TableFile {
  Table table;          ///< A row without a name of its own is "row N", counted from 1.
  std::string account;  ///< One printable line on how the columns were understood.
};

/// Whether `path` ends in .csv, .tsv, .arff or .cxt.
bool is_table_path(std::string_view path);

/// The format follows the extension of `path` or `source`; any other is taken for CSV.
TableFile read_table(const std::string& path, const TableOptions& options = {});
TableFile parse_table(std::string_view text, const std::string& source,
                      const TableOptions& options = {});

/// CSV with the columns `name` (where rows have names), the features, and `label` (yes, no or ?).
std::string table_csv(const Table& table);

}  // namespace querist
