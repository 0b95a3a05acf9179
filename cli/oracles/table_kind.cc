#include "querist/cli/oracles/table_kind.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/cli/oracles/features_option.h"
#include "querist/cli/table_options.h"
#include "querist/formats/notation_files.h"
#include "querist/logic/notation.h"
#include "querist/logic/scaling.h"
#include "querist/oracles/table/table_oracle.h"
#include "querist/system/file.h"

namespace querist::cli {

Oracle open_table(const OracleSpec& spec, const Simulation& simulation) {
  TableOptions options{
      .label = spec.label, .positive = spec.positive, .ignore = spec.ignore, .layout = spec.layout};
  if (spec.features_path) options.schema = features_in(*spec.features_path);
  LeanTable lean = load_lean_table(spec.name, options);
  Table& table = lean.table;
  if (spec.label && table.rows.empty()) fail_at(spec.name, 0, "there is no row to ask about");
  if (spec.label && !spec.scale) return weighted_pool_oracle(table, lean.weights, simulation);
  if (!spec.label && !spec.scale && !is_boolean(table.schema)) {
    fail_at(
        spec.name, 0,
        "name the column of labels with --label; or, to serve the rules that all the rows obey, "
        "add --scale");
  }
  const Scaling scaling = Scaling::of_table(table);
  const bool is_scaled = !is_boolean(table.schema);
  const std::string declared_id =
      is_scaled && spec.label
          ? weighted_pool_oracle(table, lean.weights, simulation).description.oracle_id
          : "";
  table = scaled(table);
  const auto incomplete = std::ranges::count_if(
      table.rows, [](const Example& row) { return !row.instance.is_complete(); });
  if (const auto note = unknown_values_note(static_cast<std::size_t>(incomplete));
      note && !spec.label) {
    fmt::print(stderr, "{}\n", *note);
  }
  Oracle oracle = spec.label ? weighted_pool_oracle(table, lean.weights, simulation)
                             : weighted_table_oracle(table, lean.weights, simulation);
  oracle.description.background = scaling.background();
  if (is_scaled) oracle.description.declared = scaling.features();
  oracle.description.declared_id = declared_id;
  return oracle;
}

}  // namespace querist::cli
