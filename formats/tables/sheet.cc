// Finds the delimiter and the header of a CSV file from its first records.

#include <algorithm>
#include <map>
#include <set>

#include "querist/formats/tables/numbers.h"
#include "querist/formats/tables/records.h"
#include "querist/formats/values.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

constexpr std::size_t kSampledRecords = 64;
constexpr std::string_view kDelimiters = ",;\t|";

struct Sample {
  char delimiter = ',';
  std::vector<Record> records;
  std::size_t width = 1;  ///< The commonest number of cells above one.
  /// Two for each sound record of that width; one where a stray quote hints at a cut inside a cell.
  std::size_t agreeing = 0;
};

Sample sample_of(std::string_view text, char delimiter) {
  Sample sample{.delimiter = delimiter};
  Records records(text, delimiter);
  std::map<std::size_t, std::size_t> widths;
  for (Record record; sample.records.size() < kSampledRecords && records.next(record);) {
    if (record.cells.size() > 1 && record.fault.empty()) {
      widths[record.cells.size()] += record.has_stray_quote ? 1 : 2;
    }
    sample.records.push_back(record);
  }
  for (const auto& [width, count] : widths) {
    if (count < sample.agreeing) continue;
    sample.width = width;
    sample.agreeing = count;
  }
  return sample;
}

/// Whether every record is sound, and has the same several cells.
bool is_flawless(const Sample& sample) {
  return sample.agreeing > 0 && sample.agreeing == 2 * sample.records.size();
}

/// Commas lose a tie, since cells hold them far more often than tabs or semicolons.
Sample best_sample(std::string_view text) {
  std::string_view first = Lines(text).next().value_or("");
  if (first.size() == 5 && is_one_of(first.substr(0, 4), {"sep="}))
    return sample_of(text, first[4]);
  Sample best = sample_of(text, ',');
  for (const char delimiter : kDelimiters.substr(1)) {
    Sample other = sample_of(text, delimiter);
    // The lines inside a quoted cell may agree on a delimiter that breaks the real records.
    if (is_flawless(best) && !is_flawless(other)) continue;
    if (best.agreeing > 0 && best.records[0].fault.empty() && other.agreeing > 0 &&
        !other.records[0].fault.empty()) {
      continue;
    }
    const bool wins_ties = delimiter != '|' && other.agreeing > 0 && other.width * 2 > best.width;
    if (other.agreeing + (wins_ties ? 1 : 0) > best.agreeing) best = std::move(other);
  }
  return best;
}

std::size_t filled_cells(const Record& record) {
  return record.cells.size() - static_cast<std::size_t>(std::ranges::count(record.cells, ""));
}

/// The columns that have text in any record of the usual width.
std::size_t used_columns(const Sample& sample) {
  std::set<std::size_t> used;
  for (const Record& record : sample.records) {
    for (std::size_t i = 0; record.cells.size() == sample.width && i < sample.width; ++i) {
      if (!record.cells[i].empty()) used.insert(i);
    }
  }
  return used.size();
}

/// How many cells of the record at `place` come again further down their columns.
std::size_t recurring_cells(const Sample& sample, std::size_t place) {
  const std::vector<std::string>& cells = sample.records[place].cells;
  std::set<std::size_t> recurring;
  for (std::size_t below = place + 1; below < sample.records.size(); ++below) {
    const std::vector<std::string>& other = sample.records[below].cells;
    for (std::size_t i = 0; other != cells && i < std::min(cells.size(), other.size()); ++i) {
      if (!cells[i].empty() && cells[i] == other[i]) recurring.insert(i);
    }
  }
  return recurring.size();
}

bool could_be_names(const Sample& sample, std::size_t place) {
  return recurring_cells(sample, place) == 0 &&
         std::ranges::none_of(sample.records[place].cells, [](const std::string& cell) {
           return decimal_in(cell) || (cell.size() > 1 && truth_in(cell));
         });
}

bool is_title(const Sample& sample, std::size_t place, std::size_t used) {
  const Record& record = sample.records[place];
  if (is_one_of(record.cells[0].substr(0, 4), {"sep="})) return true;
  if (sample.width == 1) return record.cells[0].starts_with("# ");
  const std::size_t filled = filled_cells(record);
  if (record.cells.size() == sample.width) {
    const bool has_row_names = record.cells[0].empty() && filled + 1 == used;
    return record.cells[0].starts_with("# ") || (filled * 2 <= used && !has_row_names);
  }
  // A title may have the delimiter in it, and a header may lack a cell.
  return filled * 2 <= used || record.cells[0].starts_with('#') ||
         (filled != used && could_be_names(sample, place + 1));
}

void check_header(const Sample& sample, std::size_t place, const std::string& source) {
  const Record& header = sample.records[place];
  if (!header.fault.empty()) fail_at(source, header.line, header.fault);
  const std::size_t filled = filled_cells(header);
  const auto numbers = static_cast<std::size_t>(std::ranges::count_if(
      header.cells, [](const std::string& cell) { return decimal_in(cell).has_value(); }));
  const std::size_t recurring = recurring_cells(sample, place);
  const std::set<std::string> distinct(header.cells.begin(), header.cells.end());
  const bool has_twins = distinct.size() - (distinct.contains("") ? 1 : 0) < filled;
  const bool is_numbering = numbers == filled && place == 0 && !has_twins;
  const bool recurs = recurring > 1 && (recurring * 2 > filled || has_twins);
  if ((recurs || numbers == filled) && !is_numbering) {
    fail_at(source, header.line,
            "this looks like data, where the names of the columns were expected; add a header "
            "with a name for each column, or give --no-header (or --pairs, for a list of objects "
            "and their attributes)");
  }
}

bool has_all(const Record& record, const std::vector<std::string>& names) {
  std::set<std::string> cells;
  for (const std::string& cell : record.cells) cells.insert(lower_case(cell));
  return record.fault.empty() && std::ranges::all_of(names, [&](const std::string& name) {
           return cells.contains(lower_case(name));
         });
}

/// A title may fill more than half of the columns, and then only the expected names give it away.
std::size_t past_wide_titles(const Sample& sample, std::size_t place,
                             const std::vector<std::string>& names) {
  std::size_t widest = 0;
  for (std::size_t later = place; later + 1 < sample.records.size(); ++later) {
    const Record& record = sample.records[later];
    if (has_all(record, names)) {
      return filled_cells(record) > widest && could_be_names(sample, later) ? later : place;
    }
    widest = std::max(widest, filled_cells(record));
  }
  return place;
}

/// The place of the header among the records.
std::size_t guessed_header(const Sample& sample, const std::string& source,
                           const std::vector<std::string>& names) {
  if (sample.records.empty()) fail_at(source, 0, "the file is empty");
  const std::size_t used = used_columns(sample);
  std::size_t place = 0;
  while (place + 1 < sample.records.size() && is_title(sample, place, used)) ++place;
  // Without a row below it, the supposed header is more likely a row with a cell too many.
  if (place + 1 == sample.records.size()) place = 0;
  place = past_wide_titles(sample, place, names);
  check_header(sample, place, source);
  return place;
}

/// One that cuts `names` out of the first record, if that leaves nothing to guess. A single name
/// could be a title, unless just numbers follow it.
std::optional<char> delimiter_of_names(std::string_view text,
                                       const std::vector<std::string>& names) {
  if (names.size() == 1) {
    const Sample sample = sample_of(text, ';');
    const auto is_one_number = [](const Record& record) {
      return record.cells.size() == 1 &&
             (is_number(record.cells[0]) || is_missing(record.cells[0]));
    };
    const bool is_column =
        !sample.records.empty() && sample.records[0].cells == names &&
        std::all_of(sample.records.begin() + 1, sample.records.end(), is_one_number);
    if (is_column && text.find(',') != std::string_view::npos) return ';';
  }
  if (names.size() < 2) return std::nullopt;
  for (const char delimiter : kDelimiters) {
    Record first;
    if (Records(text, delimiter).next(first) && has_all(first, names)) return delimiter;
  }
  return std::nullopt;
}

/// Only a line that cannot be a row is passed over.
Sheet headless_sheet(std::string_view text, const Sample& sample, const std::string& source) {
  if (sample.records.empty()) fail_at(source, 0, "the file is empty");
  Sheet sheet{.body = Records(text, sample.delimiter)};
  std::size_t place = 0;
  for (Record title; place + 1 < sample.records.size(); ++place) {
    const std::vector<std::string>& cells = sample.records[place].cells;
    const bool is_remark = cells[0].starts_with("# ") || is_one_of(cells[0].substr(0, 4), {"sep="});
    if (!is_remark && (cells.size() > 1 || sample.width == 1)) break;
    sheet.body.next(title);
    sheet.has_title = true;
  }
  for (std::size_t i = 1; i <= sample.records[place].cells.size(); ++i) {
    sheet.header.cells.push_back(std::to_string(i));
  }
  return sheet;
}

}  // namespace

Sheet find_sheet(std::string_view text, const std::string& source, const SheetHints& hints) {
  const std::optional<char> known =
      hints.has_header ? delimiter_of_names(text, hints.names) : std::nullopt;
  const std::optional<char> delimiter = hints.delimiter ? hints.delimiter : known;
  const Sample sample = delimiter ? sample_of(text, *delimiter) : best_sample(text);
  if (!hints.has_header) return headless_sheet(text, sample, source);
  const std::size_t place = known ? 0 : guessed_header(sample, source, hints.names);

  Sheet sheet{.body = Records(text, sample.delimiter), .has_title = place > 0};
  for (std::size_t i = 0; i <= place; ++i) sheet.body.next(sheet.header);
  // R writes no header cell above its row names, and quotes them.
  const auto lacks_cell = [&](const Record& record) {
    return record.line <= sheet.header.line ||
           (record.cells.size() == sheet.header.cells.size() + 1 && !record.cells.back().empty());
  };
  if (text.starts_with('"') && sample.records.size() > place + 2 &&
      std::ranges::all_of(sample.records, lacks_cell)) {
    sheet.header.cells.emplace(sheet.header.cells.begin());
  }
  return sheet;
}

}  // namespace querist::tables
