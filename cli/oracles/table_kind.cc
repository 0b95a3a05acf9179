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

Oracle over_attributes_of(Oracle oracle, const Scaling& scaling, const std::string& declared_id) {
  if (is_boolean(scaling.features())) return oracle;
  oracle.description.background = scaling.background();
  oracle.description.declared = scaling.features();
  oracle.description.declared_id = declared_id;
  return oracle;
}

Oracle open_table(const OracleSpec& spec, const Simulation& simulation) {
  TableOptions options{
      .label = spec.label, .positive = spec.positive, .ignore = spec.ignore, .layout = spec.layout};
  if (spec.features_path) options.schema = features_in(*spec.features_path);
  const auto lean = std::make_shared<const LeanTable>(load_lean_table(spec.name, options));
  if (!spec.label) {
    const Table table = scaled(lean->table);
    const auto incomplete = std::ranges::count_if(
        table.rows, [](const Example& row) { return !row.instance.is_complete(); });
    if (const auto note = unknown_values_note(static_cast<std::size_t>(incomplete))) {
      fmt::print(stderr, "{}\n", *note);
    }
    return over_attributes_of(weighted_table_oracle(table, lean->weights, simulation),
                              Scaling::of_table(lean->table), "");
  }
  if (lean->table.rows.empty()) fail_at(spec.name, 0, "there is no row to ask about");
  Oracle pool = weighted_pool_oracle(lean->table, lean->weights, simulation);
  if (is_boolean(lean->table.schema)) return pool;
  pool.over_attributes = [lean, simulation, id = pool.description.oracle_id] {
    return over_attributes_of(weighted_pool_oracle(scaled(lean->table), lean->weights, simulation),
                              Scaling::of_table(lean->table), id);
  };
  return pool;
}

}  // namespace querist::cli
