#include <cmath>

#include "fuzzing.h"
#include "querist/learner/session/store_cells.h"

namespace querist::fuzzing {
namespace {

template <typename Read>
void try_cell(std::string_view cell, Read read) {
  std::optional<decltype(read(cell))> value;
  try {
    value = read(cell);
  } catch (const cells::BadCell&) {
    return;
  }
  require(read(cells::write(*value)) == value, "it comes back");
}

}  // namespace

void try_input(std::string_view bytes) {
  static const Schema mixed = weather_schema();
  static const Schema boolean = boolean_schema({"A", "B", "C", "D"});
  try_cell(bytes, cells::read_digest);
  try_cell(bytes, [](std::string_view cell) {
    Guarantee guarantee = cells::read_guarantee(cell);
    if (guarantee.pac && std::isnan(guarantee.pac->epsilon + guarantee.pac->delta))
      guarantee.pac.reset();
    return guarantee;
  });
  for (const Schema* schema : {&mixed, &boolean}) {
    try_cell(bytes, [&](std::string_view cell) { return cells::read_instance(cell, *schema); });
    try_cell(bytes, [&](std::string_view cell) { return cells::read_rule(cell, *schema); });
    try_cell(bytes, [&](std::string_view cell) { return cells::read_hypothesis(cell, *schema); });
  }
}

}  // namespace querist::fuzzing
