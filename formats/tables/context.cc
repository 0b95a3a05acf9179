// Burmeister's .cxt: B, a title, the counts, the names of objects and attributes, rows of crosses.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "querist/formats/tables/grid.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

struct ContextCounts {
  [[nodiscard]] std::size_t lines_needed() const { return (2 * objects) + attributes; }

  std::size_t objects = 0;
  std::size_t attributes = 0;
  Lines after;
};

std::optional<ContextCounts> counts_at(Lines lines) {
  const auto objects = number_in<std::size_t>(lines.next_filled().value_or(""));
  const auto attributes = number_in<std::size_t>(lines.next_filled().value_or(""));
  if (!objects || !attributes) return std::nullopt;
  return ContextCounts{*objects, *attributes, lines};
}

/// The title and the first name may be numbers too, so the length of the file decides.
ContextCounts read_counts(Lines lines, const std::string& source) {
  const auto untitled = counts_at(lines);
  lines.next_filled();
  const auto titled = counts_at(lines);
  if (!untitled && !titled) {
    fail_at(source, lines.number(), "expected the numbers of objects and attributes, one a line");
  }
  std::size_t left = 0;
  std::string_view last;
  for (; const auto line = lines.next_filled(); ++left) last = *line;
  const std::size_t marks = last.size() - static_cast<std::size_t>(std::ranges::count(last, ' '));
  const bool title_fits =
      titled && titled->lines_needed() + 2 == left && titled->attributes == marks;
  const ContextCounts counts = !untitled || title_fits ? *titled : *untitled;
  const std::size_t line = counts.after.number();
  check_limit(counts.objects, limits::kRows, "rows", source, line);
  check_limit(counts.attributes, limits::kFeatures, "features", source, line);
  left -= !untitled || title_fits ? 2 : 1;
  if (left != counts.lines_needed()) {
    fail_at(source, line,
            fmt::format("{} and {} need {} of names and crosses, but {} follow",
                        counted(counts.objects, "object"), counted(counts.attributes, "attribute"),
                        counted(counts.lines_needed(), "line"), left));
  }
  return counts;
}

constexpr std::uint8_t kBlankMark = 3;
constexpr std::uint8_t kNoMark = 4;
/// For each byte, its code in a column of crosses, or one of the two above.
constexpr auto kMarkCodes = [] {
  std::array<std::uint8_t, 256> codes{};
  codes.fill(kNoMark);
  codes['.'] = codes['0'] = 0;
  codes['X'] = codes['x'] = codes['1'] = 1;
  codes['?'] = 2;
  codes[' '] = codes['\t'] = kBlankMark;
  return codes;
}();

void read_crosses(std::string_view crosses, std::size_t line, Grid& grid) {
  std::size_t marks = 0;
  for (const char c : crosses) {
    const std::uint8_t code = kMarkCodes[static_cast<unsigned char>(c)];
    if (code == kBlankMark) continue;
    if (code == kNoMark)
      fail_at(grid.source, line, shown(crosses) + " is not a row of X and full stops");
    if (marks < grid.columns.size()) grid.columns[marks].codes.push_back(code);
    ++marks;
  }
  if (marks != grid.columns.size()) {
    fail_at(grid.source, line,
            fmt::format("this row has {} for {}", counted(marks, "mark"),
                        counted(grid.columns.size(), "attribute")));
  }
}

}  // namespace

Grid context_grid(std::string_view text, const std::string& source) {
  Lines start(text);
  if (!is_one_of(start.next_filled().value_or(""), {"b"})) {
    fail_at(source, start.number(), "a .cxt file starts with a line that has just B");
  }
  auto [objects, attributes, lines] = read_counts(start, source);
  Grid grid{.source = source, .rows = objects};
  for (std::size_t i = 0; i < objects; ++i) grid.row_names.push_back(*lines.next_filled());
  std::unordered_set<std::string> seen;
  for (std::size_t i = 0; i < attributes; ++i) {
    const std::string name(*lines.next_filled());
    if (!seen.insert(name).second) {
      fail_at(source, lines.number(), "two attributes are named " + shown(name));
    }
    grid.columns.push_back(Column::of_crosses(name));
  }
  while (const auto crosses = lines.next_filled()) read_crosses(*crosses, lines.number(), grid);
  return grid;
}

}  // namespace querist::tables
