#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace querist {

/// A line `seeds: 10` of a grid file, which stands for the option `--seeds 10`.
struct GridLine {
  bool operator==(const GridLine&) const = default;

  std::string name;
  std::string value;
  std::size_t line = 0;
};

/// `#` at the start of a line or after a space starts a comment, and `=` may stand for the colon.
std::vector<GridLine> parse_grid(std::string_view text, const std::string& source);

}  // namespace querist
