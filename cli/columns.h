#pragma once

#include <string>
#include <vector>

namespace querist::cli {

/// Prints the cells in columns, each as wide as it needs.
void print_columns(const std::vector<std::vector<std::string>>& lines);

}  // namespace querist::cli
