// Finds the row of totals that people put below a sheet.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "querist/formats/tables/columns.h"
#include "querist/formats/tables/numbers.h"
#include "querist/formats/values.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

bool is_word_for_total(std::string_view text) {
  if (text.ends_with(':')) text = trimmed(text.substr(0, text.size() - 1));
  return is_one_of(text, {"total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt",
                          "insgesamt", "totaux", "somme", "totale", "totaal", "suma", "razem",
                          "итого", "всего", "合計", "合计", "σ"});
}

bool is_word_for_summary(std::string_view text) {
  const bool is_whole = is_word_for_total(text);
  return is_whole || is_word_for_total(take_word(text));
}

/// What a cell adds to a total: its number, or one for a yes. Nothing for another word.
std::optional<double> amount_in(std::string_view text) {
  if (is_missing(text) || is_no_cross(text)) return 0;
  if (const std::optional<bool> truth = truth_in(text)) return *truth ? 1 : 0;
  const std::string spelling = cell_spelling(text);
  return is_number(text) ? decimal_in(spelling.substr(0, spelling.find_last_of("0123456789") + 1))
                         : std::nullopt;
}

/// Whether the last cell is the sum of at least two above it.
bool ends_in_sum(const Column& column, std::size_t rows) {
  constexpr double kRounding = 1e-6;
  const std::vector<std::uint32_t> counts = column.counts(rows - 1);
  double sum = 0;
  std::size_t terms = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const std::optional<double> amount = amount_in(column.texts[i]);
    if (!amount) return false;
    sum += *amount * counts[i];
    terms += *amount != 0 ? counts[i] : 0;
  }
  return terms > 1 &&
         std::abs(sum - *amount_in(column.cell(rows - 1))) <= kRounding * std::abs(sum);
}

/// The cells of the last row, by kind.
struct LastRow {
  bool has_title = false;  ///< "Total", which no row above has in its column.
  bool has_mean = false;
  std::size_t words = 0;
  std::size_t numbers = 0;
  std::size_t sums = 0;
  std::size_t gaps = 0;  ///< Blanks, in columns that have no other.
};

bool is_new_in_last_row(const Column& column, const Grid& grid) {
  return column.first_lines[column.codes[grid.rows - 1]] == grid.last_line;
}

LastRow last_row_of(const Grid& grid) {
  LastRow row;
  for (const Column& column : grid.columns) {
    const std::string_view text = column.cell(grid.rows - 1);
    const bool is_new = is_new_in_last_row(column, grid);
    if (is_missing(text) || is_no_cross(text)) {
      row.gaps += is_new ? 1 : 0;
    } else if (is_number(text)) {
      ++row.numbers;
    } else if (is_new && is_word_for_summary(text)) {
      row.has_title = true;
    } else if (is_new && is_one_of(text, {"average", "mean", "count", "mittelwert", "moyenne"})) {
      row.has_mean = true;
    } else {
      ++row.words;
    }
  }
  for (const Column& column : grid.columns) {
    const bool may_be_sum =
        row.words == 0 && is_new_in_last_row(column, grid) && is_number(column.cell(grid.rows - 1));
    row.sums += may_be_sum && ends_in_sum(column, grid.rows) ? 1 : 0;
  }
  return row;
}

void warn_of_total(const Grid& grid, std::size_t line) {
  warn_at(grid.source, line,
          "this row may hold totals, but was read like the others; if it does, remove it");
}

void warn_of_named_totals(const Grid& grid) {
  for (const Column& column : grid.columns) {
    const std::size_t place = column.texts.find(is_word_for_total);
    if (place == column.texts.size()) continue;
    // "total" may be a value like any other, as of an eclipse.
    if (column.counts(grid.rows)[place] > 1 && !is_one_of(column.texts[place], {"subtotal"}))
      continue;
    warn_of_total(grid, column.first_lines[place]);
    return;
  }
}

}  // namespace

void drop_totals(Grid& grid) {
  if (grid.last_line == 0 || grid.rows < 3) return;
  const LastRow row = last_row_of(grid);
  const bool adds_up = row.sums > 1 && row.sums == row.numbers;
  if ((row.has_title && row.sums > 0) || (adds_up && row.gaps > 0)) {
    warn_at(grid.source, grid.last_line,
            "this row holds the totals of the rows above, so it was left out");
    for (Column& column : grid.columns) {
      if (!is_new_in_last_row(column, grid)) continue;
      column.texts.pop_back();
      column.first_lines.pop_back();
    }
    --grid.rows;
  } else if (row.words == 0 && row.numbers > 0 &&
             (row.has_title || row.has_mean ||
              (grid.rows > 3 && (row.sums > 1 || (row.sums > 0 && row.gaps > 0))))) {
    warn_of_total(grid, grid.last_line);
    return;
  }
  warn_of_named_totals(grid);
}

}  // namespace querist::tables
