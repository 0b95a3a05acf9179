#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace querist {

/// A CSV or TSV file as text, for tools that give the columns their own meaning.
struct TextCells {
  struct Row {
    std::size_t line = 0;            ///< Where it starts in the file, from 1.
    std::vector<std::string> cells;  ///< Trimmed; as many as the header has.
  };

  std::vector<std::string> header;
  std::vector<Row> rows;  ///< Without blank ones.
};

TextCells parse_cells(std::string_view text, const std::string& source);

}  // namespace querist
