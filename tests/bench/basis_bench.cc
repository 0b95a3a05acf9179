// The canonical basis of each context in $QUERIST_DATA_DIR/contexts, parsing excluded.

#include <benchmark/benchmark.h>

#include <cstdlib>
#include <string>

#include "querist/formats/table_file.h"
#include "querist/logic/basis/basis_of_rows.h"

namespace querist {
namespace {

void basis(benchmark::State& state, const std::string& name) {
  const char* data = std::getenv("QUERIST_DATA_DIR");
  if (data == nullptr) {
    state.SkipWithError("QUERIST_DATA_DIR is not set");
    return;
  }
  const Table table = read_table(std::string(data) + "/contexts/" + name + ".cxt").table;
  const std::vector<AttributeSet> rows = true_attributes_of(table.rows);
  std::size_t rules = 0;
  while (state.KeepRunning()) rules = basis_of_rows(table.schema.size(), rows).rules.size();
  state.SetLabel(std::to_string(rules) + " rules");
}

const bool kRegistered = [] {
  for (const std::string name :
       {"seasoningplanner_de", "zoo28", "vote18", "spect23", "breast-cancer-nom", "tic-tac-toe-nom",
        "nom10crx", "nom10shuttle", "mushroom", "synthetic-example1-5"}) {
    benchmark::RegisterBenchmark(name.c_str(), basis, name)->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace querist
