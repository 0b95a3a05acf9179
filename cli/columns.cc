#include "querist/cli/columns.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/system/escape.h"

namespace querist::cli {

void print_columns(const std::vector<std::vector<std::string>>& lines) {
  constexpr std::size_t kWidestColumn = 40;
  std::vector<std::size_t> widths;
  for (const auto& cells : lines) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) {
      widths[i] = std::clamp(cells[i].size(), widths[i], kWidestColumn);
    }
  }
  for (const auto& cells : lines) {
    for (std::size_t i = 0; i + 1 < cells.size(); ++i)
      fmt::print("{:{}}  ", printable(cells[i]), widths[i]);
    fmt::print("{}\n", printable(cells.back()));
  }
}

}  // namespace querist::cli
