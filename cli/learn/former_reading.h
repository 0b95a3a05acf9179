#pragma once

#include <string>
#include <vector>

#include "querist/logic/feature.h"

namespace querist::cli {

/// Version 0.1 took any old encoding for Windows-1252, and kept no number's spelling. These are the
/// options with which the stored `arguments` read their files as they did then, and so get the
/// stored `features`. None for a run that needs none.
std::vector<std::string> options_of_former_reading(const std::vector<std::string>& arguments,
                                                   const Schema& features);

}  // namespace querist::cli
