#pragma once

#include <vector>

#include "querist/bench/trials/trial.h"
#include "querist/formats/report/report.h"

namespace querist {

/// Questions against size with fitted exponents and bounds, error against questions, and the means.
Report grid_report(const std::vector<BenchTrial>& trials);

}  // namespace querist
