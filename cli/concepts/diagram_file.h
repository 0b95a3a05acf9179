#pragma once

#include <string>

#include "querist/cli/timed_search.h"

namespace querist::cli {

/// Throws InputError unless --output can write a diagram to `path`.
void check_diagram_path(const std::string& path);

/// Writes `dot` as it is, or drawn as SVG. Returns the exit code.
int write_diagram(const std::string& path, const std::string& dot, const TimedSearch& timed);

}  // namespace querist::cli
