#include "querist/formats/tables/grid.h"

namespace querist::tables {

std::uint32_t Column::code_of(const std::string& text, std::size_t line) {
  const auto [entry, is_new] = codes.try_emplace(text, static_cast<std::uint32_t>(texts.size()));
  if (is_new) {
    texts.push_back(text);
    first_lines.push_back(line);
  }
  return entry->second;
}

}  // namespace querist::tables
