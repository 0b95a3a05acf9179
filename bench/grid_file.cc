#include "querist/bench/grid_file.h"

#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {

std::vector<GridLine> parse_grid(std::string_view text, const std::string& source) {
  std::vector<GridLine> lines;
  std::size_t number = 0;
  for (const std::string& whole : trimmed_parts(text, '\n')) {
    ++number;
    if (whole.empty() || whole.starts_with('#')) continue;
    const std::string line = whole.substr(0, std::min(whole.find(" #"), whole.find("\t#")));
    const std::size_t colon = line.find_first_of(":=");
    if (colon == std::string::npos) fail_at(source, number, "expected a line such as `seeds: 10`");
    lines.push_back({std::string(trimmed(line.substr(0, colon))),
                     std::string(trimmed(line.substr(colon + 1))), number});
  }
  return lines;
}

}  // namespace querist
