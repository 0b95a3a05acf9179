#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "querist/cli/options.h"
#include "querist/formats/packed_table.h"

namespace querist::cli {

/// Reads a table, and says on stderr how its columns were understood.
Table load_table(const std::string& path, const TableOptions& options);
PackedTable load_packed_table(const std::string& path, const TableOptions& options);

/// A table for a learner, to which a repeated row says nothing new.
struct LeanTable {
  Table table;
  /// For each row, how many of the file's it stands for. Empty where that is one each.
  std::vector<std::uint32_t> weights;
};

/// As load_table(), but of a long table it keeps just `copies` of each row, and says so.
LeanTable load_lean_table(const std::string& path, const TableOptions& options,
                          std::size_t copies = 1);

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
