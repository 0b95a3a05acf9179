#pragma once

#include <optional>
#include <string>

#include "querist/cli/options.h"
#include "querist/formats/packed_table.h"

namespace querist::cli {

/// Reads a table, and says on stderr how its columns were understood.
Table load_table(const std::string& path, const TableOptions& options);
PackedTable load_packed_table(const std::string& path, const TableOptions& options);

/// --no-header, --pairs, --sheet, --nominal and --ordered.
void declare_layout(Options& options, TableLayout& layout);

/// Where `rows` have unknown values, a sentence on how rules treat them.
std::optional<std::string> unknown_values_note(std::size_t rows);

/// --features, --label, --positive, --ignore and the layout, for a command that reads a table.
class TableFlags {
 public:
  void declare(Options& options);

  /// What the flags say, with the file of --features read.
  [[nodiscard]] TableOptions options() const;
  [[nodiscard]] Table load(const std::string& path) const { return load_table(path, options()); }

 private:
  std::optional<std::string> features_path_;
  TableOptions options_;
};

}  // namespace querist::cli
