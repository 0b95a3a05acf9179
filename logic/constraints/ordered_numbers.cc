#include "querist/logic/constraints/ordered_numbers.h"

#include <algorithm>
#include <utility>

namespace querist {

Schema with_numbers_ordered(Schema schema) {
  for (Feature& feature : schema) {
    std::optional<Value> last;
    const auto ascends = [&](const std::string& value) {
      const std::optional<Value> number = whole_number_in(value);
      return std::exchange(last, number) < number;
    };
    if (feature.kind == FeatureKind::kNominal && feature.values.size() > 1 &&
        std::ranges::all_of(feature.values, ascends)) {
      feature.kind = FeatureKind::kOrdinal;
    }
  }
  return schema;
}

}  // namespace querist
