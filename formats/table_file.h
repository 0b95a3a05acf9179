#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "querist/logic/table.h"

namespace querist {

/// What a table's own text leaves open, as the options of the same names say.
struct TableLayout {
  bool operator==(const TableLayout&) const = default;

  /// The columns are named 1, 2, 3. Given features of other names take the free ones in order.
  bool no_header = false;
  bool pairs = false;                ///< Each line has an object and one of its attributes.
  std::optional<std::string> sheet;  ///< Of a workbook, by name or number; or a context of a .cex.
  std::vector<std::string> nominal;  ///< Columns whose numbers are just names.
  std::vector<std::string>
      ordered;  ///< Columns whose numbers are a feature, whatever they look like.
};

/// By a feature's name: for each further name of a value, the value's own.
using OtherNames = std::map<std::string, std::map<std::string, std::string>>;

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
  /// Without `label`: refuses a column named "label", unless it is ignored, a given feature or all
  /// yes, and warns of another that may hold the labels.
  bool refuse_unread_labels = false;
  TableLayout layout;
  OtherNames other_names;  ///< With `schema`.
  /// With `schema`: a spreadsheet's error, such as #DIV/0!, is refused and not just unknown.
  bool refuse_errors = false;
};

struct TableFile {
  Table table;          ///< A row without a name of its own is "row N", counted from 1.
  std::string account;  ///< One printable line on how the columns were understood.
};

/// Whether `path` ends in .csv, .tsv, .xlsx, .xlsm, .md, .arff, .cxt, .ctx or .cex.
bool is_table_path(std::string_view path);
/// Or else is a file whose extension, such as .txt or .data, is not one of Querist's others, and
/// that is no model of PICT.
bool is_table_file(const std::string& path);

/// The format follows the extension of `path` or `source`, and else the content. What is plainly no
/// table is refused. Warnings go to stderr. Only read_table() takes a workbook.
TableFile read_table(const std::string& path, const TableOptions& options = {});
TableFile parse_table(std::string_view text, const std::string& source,
                      const TableOptions& options = {});

/// CSV with the columns `name` (where rows have names), the features, and `label` (yes, no or ?).
std::string table_csv(const Table& table);

}  // namespace querist
