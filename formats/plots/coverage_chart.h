#pragma once

#include <span>

#include "querist/formats/plots/chart.h"
#include "querist/logic/concepts/coverage.h"

namespace querist {

/// The positives that each step of `path` covers against its negatives, with the steps numbered,
/// the line of chance, and the concepts that are `best` for `cost`.
Chart coverage_chart(const UpwardPath& path, std::span<const CoveringConcept> best, double cost,
                     const Schema& schema);

}  // namespace querist
