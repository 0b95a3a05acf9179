#pragma once

#include <vector>

#include "querist/logic/instance.h"

namespace querist {

/// Counts through the instances, the last feature fastest, for as long as `visit` returns true.
template <typename Visit>
void for_each_instance(const Schema& schema, Visit visit) {
  std::vector<Value> values;
  for (const Feature& feature : schema) values.push_back(feature.min);
  while (visit(Instance(values))) {
    std::size_t i = schema.size();
    for (; i > 0 && values[i - 1] == schema[i - 1].max; --i) values[i - 1] = schema[i - 1].min;
    if (i == 0) return;
    ++values[i - 1];
  }
}

}  // namespace querist
