#pragma once

#include <vector>

#include "querist/formats/results/summary.h"

namespace querist::results {

/// The sections of a result whose form is constraints.
void add_constraint_sections(Summary& summary, const Result& result);

}  // namespace querist::results
