#include "querist/formats/tables/records.h"

#include <algorithm>

#include "querist/logic/limits.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

/// A spreadsheet may write all its 16,384 columns, most of them empty.
constexpr std::size_t kMostCells = 2 * limits::kFeatures;

}  // namespace

bool Records::next(Record& record) {
  while (!rest_.empty()) {
    read_record(record);
    if (!record.fault.empty() || !std::ranges::all_of(record.cells, &std::string::empty)) {
      return true;
    }
    if (blank_line_ == 0 && blank_cells_ && record.cells.size() >= *blank_cells_)
      blank_line_ = record.line;
  }
  return false;
}

void Records::read_record(Record& record) {
  record.line = line_;
  record.fault = {};
  record.has_stray_quote = false;
  // The strings of the record before are filled again, which saves most of the time.
  std::size_t count = 0;
  for (bool has_more = true; has_more;) {
    if (count == record.cells.size()) record.cells.emplace_back();
    read_cell(record, record.cells[count]);
    if (count < kMostCells) {
      ++count;
    } else if (!record.cells[count].empty()) {
      static_assert(limits::kFeatures == 10'000);
      record.fault = "past the limit of 10000 features";
    }
    has_more = !rest_.empty() && rest_.front() == delimiter_;
    if (!rest_.empty()) rest_.remove_prefix(1);
  }
  record.cells.resize(count);
  ++line_;
}

void Records::read_cell(Record& record, std::string& cell) {
  const auto is_padding = [&](char c) { return (c == ' ' || c == '\t') && c != delimiter_; };
  while (!rest_.empty() && is_padding(rest_.front())) rest_.remove_prefix(1);
  if (rest_.empty() || rest_.front() != '"') {
    cell.clear();
    for (const char c : take_to_end_of_cell()) {
      cell.push_back(c);
      if (c == '"') record.has_stray_quote = true;
    }
  } else {
    cell = trimmed(read_quoted(record));
    if (!take_to_end_of_cell().empty()) {
      record.fault = "text follows a closing double quote; inside quotes, write a quote as \"\"";
    }
  }
  if (!cell.empty() && cell.front() == '\'') cell = unguarded_cell(cell);
}

std::string Records::read_quoted(Record& record) {
  std::string cell;
  while (rest_.starts_with('"')) {
    const std::size_t closing = rest_.find('"', 1);
    if (closing == std::string_view::npos) {
      record.fault = "a double quote is never closed";
      rest_ = {};
      return "";
    }
    cell += rest_.substr(1, closing - 1);
    rest_.remove_prefix(closing + 1);
    if (rest_.starts_with('"')) cell += '"';
  }
  line_ += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
  return cell;
}

std::string_view Records::take_to_end_of_cell() {
  std::size_t end = 0;
  while (end < rest_.size() && rest_[end] != delimiter_ && rest_[end] != '\n') ++end;
  const std::string_view taken = rest_.substr(0, end);
  rest_.remove_prefix(end);
  return trimmed(taken);
}

}  // namespace querist::tables
