#pragma once

#include <optional>
#include <string>

#include "querist/cli/options.h"
#include "querist/formats/table_file.h"

namespace querist::cli {

/// Reads a table, and says on stderr how its columns were understood.
Table load_table(const std::string& path, const TableOptions& options);

/// --features, --label, --positive and --ignore, for a command that reads a table.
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
