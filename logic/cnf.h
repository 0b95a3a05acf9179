#pragma once

#include <vector>

#include "querist/logic/feature.h"

namespace querist {

/// Clauses over Boolean features. The literal i says that feature i - 1 is true, and -i that it is
/// false.
struct Cnf {
  bool operator==(const Cnf&) const = default;

  Schema schema;
  std::vector<std::vector<int>> clauses;
};

}  // namespace querist
