#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "querist/cli/options.h"
#include "querist/cli/table_options.h"
#include "querist/logic/concepts/conjunction.h"
#include "querist/logic/table.h"

namespace querist::cli {

/// The argument SOURCE, a table or an answer store, with the options of a table and --rows.
class ExampleSource {
 public:
  enum class Labels : std::uint8_t { kExpected, kOptional };

  /// Where labels are expected, a table without --label gets a hint at the column that may hold
  /// them.
  explicit ExampleSource(Labels labels = Labels::kExpected) : labels_(labels) {}

  /// Returns the row of SOURCE, which is required.
  Option& declare(Options& options);

  /// Every row has a name and a label; those without a label are left out, with a note on stderr.
  /// A file of features, as SOURCE or alone as --features, gives no rows.
  [[nodiscard]] Table load() const;

 private:
  [[nodiscard]] Table every_row() const;

  Labels labels_;
  std::string path_;
  TableFlags flags_;
  std::vector<std::string> row_lists_;
};

/// Declares --language, with the two conjunctive languages.
void declare_conjunctive_language(Options& options, Language& language);

/// A concept as typed, or the one that covers just the row of that name. `source` names the option.
Conjunction concept_argument(const std::string& typed, const std::string& source,
                             const Table& table);

}  // namespace querist::cli
