#include "querist/cli/table_options.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/exchange.h"
#include "querist/formats/notation_files.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"

namespace querist::cli {

PackedTable load_packed_table(const std::string& path, const TableOptions& options) {
  const Warnings warnings;
  const auto print_warnings = [&] {
    for (const std::string& warning : warnings.lines()) fmt::print(stderr, "{}\n", warning);
  };
  try {
    PackedTable table = read_packed_table(path, options);
    fmt::print(stderr, "{}\n", table.account());
    print_warnings();
    return table;
  } catch (const InputError&) {
    print_warnings();  // One of them may be the cause.
    throw;
  }
}

Table load_table(const std::string& path, const TableOptions& options) {
  return load_packed_table(path, options).unpacked();
}

LeanTable load_lean_table(const std::string& path, const TableOptions& options,
                          std::size_t copies) {
  // So many rows take a few megabytes, and each keeps its name and its place in every count.
  constexpr std::size_t kRowsKeptWhole = 20'000;
  const PackedTable packed = load_packed_table(path, options);
  if (packed.size() <= kRowsKeptWhole) return {packed.unpacked()};
  LeanTable lean{{packed.schema(), {}}};
  for (const auto [first, count] : packed.distinct()) {
    const auto kept = static_cast<std::uint32_t>(std::min<std::size_t>(copies, count));
    lean.table.rows.insert(lean.table.rows.end(), kept, packed.row(first));
    lean.weights.insert(lean.weights.end(), kept, 1);
    lean.weights.back() += count - kept;
  }
  if (const std::size_t repeats = packed.size() - lean.weights.size(); repeats > 0) {
    fmt::print(stderr, "{} an earlier one, and will not be counted.\n",
               counted(repeats, "row repeats", "rows repeat"));
  }
  return lean;
}

void declare_layout(Options& options, TableLayout& layout) {
  options.flag("--no-header", layout.no_header,
               "The table's first line is data; its columns are 1, 2, 3");
  options.flag("--pairs", layout.pairs,
               "Each line of the table has an object and one of its attributes");
  options.text("--sheet", "NAME", layout.sheet,
               "The sheet of a workbook or the table of a page, by name or number");
  options.texts("--nominal", "COLUMN", layout.nominal,
                "This column's numbers are just names; may be repeated");
  options.texts("--ordered", "COLUMN", layout.ordered,
                "This column holds plain numbers, and no versions, codes or count of the rows");
}

std::optional<std::string> unknown_values_note(std::size_t rows) {
  if (rows == 0) return std::nullopt;
  return fmt::format("Unknown values, in {}, count as attributes that the row does not have.",
                     counted(rows, "row"));
}

void TableFlags::declare(Options& options) {
  options.text("--features", "FILE", features_path_,
               "The features, in place of what the table's columns suggest");
  options.text("--label", "COLUMN", options_.label,
               "The column that holds the labels; without it every row is a yes");
  options.text("--positive", "VALUE", options_.positive, "The label that counts as a yes");
  options.texts("--ignore", "COLUMN", options_.ignore, "Leave this column out; may be repeated");
  declare_layout(options, options_.layout);
}

TableOptions TableFlags::options() const {
  TableOptions options = options_;
  if (features_path_) {
    options.schema = read_features(*features_path_);
    options.other_names = other_names_in(*features_path_);
  }
  return options;
}

}  // namespace querist::cli
