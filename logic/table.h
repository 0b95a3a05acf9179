#pragma once

#include <vector>

#include "querist/logic/instance.h"

namespace querist {

/// Rows over a schema. Every row has a name; where the table has no labels, every row is positive.
struct Table {
  bool operator==(const Table&) const = default;

  Schema schema;
  std::vector<Example> rows;
};

}  // namespace querist
