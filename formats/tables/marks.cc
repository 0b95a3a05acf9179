#include "querist/formats/tables/marks.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/values.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

bool is_plain_cross(std::string_view text) { return is_one_of(text, {"x", "×"}); }
bool is_any_cross(std::string_view text) { return is_plain_cross(text) || is_ballot_cross(text); }
bool is_ring(std::string_view text) { return is_one_of(text, {"○", "◯", "〇", "⭕"}); }

}  // namespace

bool is_no_cross(std::string_view text) { return text.empty() || text == "." || text == "-"; }
bool is_mark(std::string_view text) { return is_tick(text) || is_any_cross(text); }

Marks::Marks(const Grid& grid) : are_used_(true) {
  rings_are_ticks_ = std::ranges::any_of(grid.columns, [](const Column& column) {
    return column.texts.any(is_ring) && column.texts.any(is_any_cross);
  });
  bool has_marks = false;
  for (const Column& column : grid.columns) {
    const bool has_tick = column.texts.any([&](std::string_view text) { return says_yes(text); });
    has_ticks_ = has_ticks_ || has_tick;
    has_both_in_a_column_ = has_both_in_a_column_ || (has_tick && column.texts.any(is_any_cross));
    has_marks = has_marks || (fill(column) && (has_tick || column.texts.any(is_plain_cross)));
  }
  are_used_ = has_marks;
}

bool Marks::says_yes(std::string_view text) const {
  return is_tick(text) || (rings_are_ticks_ && is_ring(text));
}

bool Marks::fill(const Column& column) const {
  return are_used_ && !column.declared && column.texts.all([&](std::string_view text) {
    return says_yes(text) || is_any_cross(text) || is_no_cross(text) || text == "?";
  });
}

std::vector<std::optional<bool>> Marks::truths(const Column& column) const {
  const bool is_filled = fill(column);
  const bool cross_is_no = has_both_in_a_column_ || (has_ticks_ && !column.texts.any(is_no_cross));
  const bool blank_is_no = !has_both_in_a_column_ && !column.texts.any(is_ballot_cross);
  std::vector<std::optional<bool>> found;
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const std::string_view text = column.texts[i];
    std::optional<bool>& truth = found.emplace_back(truth_in(text));
    if (says_yes(text)) truth = true;
    if (cross_is_no && is_plain_cross(text)) truth = false;
    if (is_filled && is_no_cross(text) && (blank_is_no || !text.empty())) truth = false;
  }
  return found;
}

void Marks::warn_if_in_doubt(const Grid& grid) const {
  if (!has_ticks_ || has_both_in_a_column_) return;
  for (const Column& column : grid.columns) {
    const std::size_t cross = column.texts.find(is_plain_cross);
    if (cross == column.texts.size() || !fill(column)) continue;
    warn_at(grid.source, column.first_lines[cross],
            fmt::format("other columns have ticks, and the cross in {} was read as a {}; to leave "
                        "no doubt, write yes and no",
                        shown(column.name), truths(column)[cross] == true ? "yes" : "no"));
  }
}

}  // namespace querist::tables
